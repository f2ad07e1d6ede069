pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
pkg_check_modules(gdal REQUIRED IMPORTED_TARGET GLOBAL gdal)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cc)
sortie_library(sortie_hosts LAYERS hosts SOURCES ${common_sources})
target_link_libraries(sortie_hosts PUBLIC Sortie::client nlohmann_json::nlohmann_json absl::strings
                                          absl::str_format Threads::Threads CLI11::CLI11)

file(GLOB arena_sources CONFIGURE_DEPENDS arena/*.cc)
list(FILTER arena_sources EXCLUDE REGEX "/(main|command_line)\\.cc$")
sortie_library(sortie_arena LAYERS hosts proto SOURCES ${arena_sources})
target_link_libraries(sortie_arena PUBLIC sortie_hosts PkgConfig::bullet
                      PRIVATE sortie_proto PkgConfig::assimp PkgConfig::geographiclib PkgConfig::stb)

# Apart, since GDAL brings a hundred libraries with it.
sortie_library(sortie_elevation LAYERS hosts SOURCES elevation/elevation_files.cc)
target_link_libraries(sortie_elevation PUBLIC sortie_arena PRIVATE PkgConfig::gdal)

file(GLOB play_sources CONFIGURE_DEPENDS play/*.cc)
sortie_library(sortie_play LAYERS hosts SOURCES ${play_sources})
target_link_libraries(sortie_play PUBLIC sortie_arena PRIVATE PkgConfig::httplib)

sortie_program(sortie-arena LAYERS hosts SOURCES arena/command_line.cc arena/main.cc)
target_link_libraries(sortie-arena PRIVATE sortie_elevation sortie_play)
target_compile_definitions(sortie-arena PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
add_dependencies(sortie-arena sortie-server)

file(GLOB load_sources CONFIGURE_DEPENDS load/*.cc)
list(FILTER load_sources EXCLUDE REGEX "/main\\.cc$")
sortie_library(sortie_load LAYERS hosts SOURCES ${load_sources})
target_link_libraries(sortie_load PUBLIC sortie_arena PRIVATE PkgConfig::httplib)

sortie_program(sortie-load LAYERS hosts SOURCES load/main.cc)
target_link_libraries(sortie-load PRIVATE sortie_load)
target_compile_definitions(sortie-load PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
add_dependencies(sortie-load sortie-server)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/jsbsim/CMakeLists.txt)
  add_subdirectory(jsbsim)
  add_subdirectory(flightgear)
endif()
