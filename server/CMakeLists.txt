find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_library(GRPC_REFLECTION grpc++_reflection REQUIRED)
set(layers server pilot proto)

file(GLOB session_sources CONFIGURE_DEPENDS session/*.cc)
sortie_library(sortie_session LAYERS ${layers} SOURCES ${session_sources} worker_pool.cc)
target_link_libraries(sortie_session PUBLIC sortie_pilot PRIVATE TBB::tbb)

sortie_library(sortie_server LAYERS ${layers} SOURCES grpc/server.cc grpc/world_stream.cc)
target_link_libraries(sortie_server PUBLIC sortie_session sortie_service absl::statusor spdlog::spdlog
                                    PRIVATE ${GRPC_REFLECTION} absl::synchronization)

sortie_program(sortie-server LAYERS ${layers} SOURCES main.cc)
target_link_libraries(sortie-server PRIVATE sortie_server CLI11::CLI11)
