foreach(part cockpit effects)
  file(READ data/${part}.xml ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/${part}.xml)
endforeach()
configure_file(data/files.cc.in data_files.cc @ONLY)

file(GLOB flightgear_sources CONFIGURE_DEPENDS *.cc)
list(FILTER flightgear_sources EXCLUDE REGEX "/(main|command_line)\\.cc$")
sortie_library(sortie_flightgear LAYERS hosts SOURCES ${flightgear_sources}
                                                      ${CMAKE_CURRENT_BINARY_DIR}/data_files.cc)
target_link_libraries(sortie_flightgear PUBLIC sortie_jsbsim PRIVATE PkgConfig::pugixml ZLIB::ZLIB)

sortie_program(sortie-flightgear LAYERS hosts SOURCES command_line.cc main.cc)
target_link_libraries(sortie-flightgear PRIVATE sortie_elevation sortie_flightgear)
target_compile_definitions(sortie-flightgear PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
add_dependencies(sortie-flightgear sortie-server)
