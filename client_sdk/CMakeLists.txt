file(GLOB sources CONFIGURE_DEPENDS src/*.cc)
sortie_library(sortie_client LAYERS client_sdk proto SOURCES ${sources})
add_library(Sortie::client ALIAS sortie_client)
target_include_directories(sortie_client PUBLIC include)
target_compile_features(sortie_client PUBLIC cxx_std_20)
target_link_libraries(sortie_client PRIVATE sortie_proto sortie_service absl::flat_hash_map
                                            absl::strings absl::synchronization Threads::Threads)
