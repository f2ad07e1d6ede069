pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)

foreach(part airframe engine propeller)
  file(READ shrike/${part}.xml ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shrike/${part}.xml)
endforeach()
configure_file(shrike/files.cc.in shrike_files.cc @ONLY)

file(GLOB jsbsim_sources CONFIGURE_DEPENDS *.cc)
list(FILTER jsbsim_sources EXCLUDE REGEX "/(main|command_line)\\.cc$")
sortie_library(sortie_jsbsim LAYERS hosts SOURCES ${jsbsim_sources}
                                                  ${CMAKE_CURRENT_BINARY_DIR}/shrike_files.cc)
target_link_libraries(sortie_jsbsim PUBLIC sortie_arena PRIVATE PkgConfig::geographiclib PkgConfig::pugixml)

sortie_program(sortie-jsbsim LAYERS hosts SOURCES command_line.cc main.cc)
target_link_libraries(sortie-jsbsim PRIVATE sortie_elevation sortie_jsbsim)
target_compile_definitions(sortie-jsbsim PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
