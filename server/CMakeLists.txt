find_path(THREE_DIR three.min.js PATHS /usr/share/javascript/three REQUIRED)
set(layers server pilot net proto)

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB operations_sources CONFIGURE_DEPENDS operations/*.cc operations/${system}/*.cc)
sortie_library(sortie_operations LAYERS server net proto SOURCES ${operations_sources})
target_link_libraries(
  sortie_operations PUBLIC absl::statusor absl::strings sortie_net
  PRIVATE absl::time nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::prometheus spdlog::spdlog)

file(GLOB session_sources CONFIGURE_DEPENDS session/*.cc)
sortie_library(sortie_session LAYERS ${layers} SOURCES ${session_sources} run_queue.cc worker_pool.cc)
target_link_libraries(sortie_session PUBLIC sortie_pilot PRIVATE sortie_operations TBB::tbb PkgConfig::qhull PkgConfig::geographiclib
                                                                 ZLIB::ZLIB)

file(GLOB_RECURSE flight_sources CONFIGURE_DEPENDS session/* ../pilot/* ../proto/*)
add_custom_command(
  OUTPUT build_id.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_id.cc -DVERSION=${PROJECT_VERSION}
          "-DSOURCES=${flight_sources}"
          "-DTOOLCHAIN=${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} ${SORTIE_CPU} $<CONFIG>"
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake
  DEPENDS ${flight_sources}
  VERBATIM)
file(GLOB recording_sources CONFIGURE_DEPENDS recording/*.cc)
sortie_library(sortie_recording LAYERS ${layers} SOURCES ${recording_sources} build_id.cc)
target_link_libraries(sortie_recording PUBLIC sortie_proto PkgConfig::zstd absl::statusor
                                              absl::str_format absl::time sortie_operations
                                       PRIVATE sortie_pilot)

file(GLOB page_files CONFIGURE_DEPENDS viewer/page/*)
add_custom_command(
  OUTPUT page_text.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_text.cc -DPAGE_DIR=${CMAKE_CURRENT_SOURCE_DIR}/viewer/page
          -DTHREE_DIR=${THREE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake
  DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
set_source_files_properties(page_text.cc PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
file(GLOB viewer_sources CONFIGURE_DEPENDS viewer/*.cc)
sortie_library(sortie_viewer LAYERS ${layers} SOURCES ${viewer_sources} page_text.cc)
target_link_libraries(sortie_viewer PUBLIC sortie_session nlohmann_json::nlohmann_json)

file(GLOB server_sources CONFIGURE_DEPENDS server.cc gallery/*.cc worlds/*.cc websocket/*.cc
                                           inspector/*.cc grpc/*.cc)
if(NOT SORTIE_WITH_GRPC)
  list(FILTER server_sources EXCLUDE REGEX "/grpc/[^/]*$")
endif()
sortie_library(sortie_server LAYERS ${layers} SOURCES ${server_sources})
target_link_libraries(sortie_server PUBLIC sortie_viewer sortie_recording)
if(SORTIE_WITH_GRPC)
  target_link_libraries(sortie_server PUBLIC sortie_service
                                      PRIVATE ${GRPC_REFLECTION} absl::synchronization OpenSSL::SSL)
endif()
if(gRPC_VERSION VERSION_GREATER_EQUAL 1.65)
  target_link_libraries(sortie_server PRIVATE absl::log_globals absl::log_initialize absl::log_sink_registry)
endif()

sortie_program(sortie-server LAYERS ${layers} SOURCES command_line.cc main.cc)
target_link_libraries(sortie-server PRIVATE sortie_server CLI11::CLI11)

file(GLOB replay_sources CONFIGURE_DEPENDS replay/*.cc)
list(FILTER replay_sources EXCLUDE REGEX "/main\\.cc$")
sortie_library(sortie_replay LAYERS ${layers} SOURCES ${replay_sources})
target_link_libraries(sortie_replay PUBLIC sortie_viewer sortie_recording PRIVATE ZLIB::ZLIB)

sortie_program(sortie-replay LAYERS ${layers} SOURCES replay/main.cc)
target_link_libraries(sortie-replay PRIVATE sortie_replay CLI11::CLI11)
