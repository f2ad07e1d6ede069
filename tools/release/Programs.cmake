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
add_library(sortie_windows_program OBJECT ${windows}/program.rc ${windows}/needs_avx2.c
                                          ${windows}/sincos.c)
target_compile_options(sortie_windows_program PRIVATE $<$<COMPILE_LANGUAGE:C>:-fno-builtin>)
set(math ${PROJECT_BINARY_DIR}/libmath.a)
add_custom_command(OUTPUT ${math} COMMAND ${CMAKE_DLLTOOL} --input-def ${windows}/math.def --output-lib ${math}
                   DEPENDS ${windows}/math.def)
add_custom_target(sortie_windows_math DEPENDS ${math})
add_dependencies(sortie_windows_program sortie_windows_math)
target_include_directories(sortie_windows_program PRIVATE ${windows})
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE sortie_windows_program $<LINK_LIBRARY:WHOLE_ARCHIVE,${math}>)
endforeach()
# From which MSVC's `lib /def:` makes an import library.
target_link_options(sortie_c PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/sortie.def)
