# What a release's programs and library have that others do not.
set(programs sortie-server sortie-replay sortie-check)
add_custom_target(programs DEPENDS ${programs} sortie_c)
# A zip holds no links, so the library has one name.
set_property(TARGET sortie_c PROPERTY SOVERSION)
if(NOT WIN32)
  target_link_options(sortie_c PRIVATE LINKER:--no-undefined)
  return()
endif()

enable_language(RC)
set(windows ${CMAKE_CURRENT_LIST_DIR}/windows)
add_library(sortie_windows_program OBJECT ${windows}/program.rc ${windows}/needs_avx2.c)
target_include_directories(sortie_windows_program PRIVATE ${windows})
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE sortie_windows_program)
endforeach()
# From which MSVC's `lib /def:` makes an import library.
target_link_options(sortie_c PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/sortie.def)
