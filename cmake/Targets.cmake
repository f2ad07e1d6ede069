# Each target names the top-level folders that it may include from, and sees no others, so an
# include across the layers fails to compile.
function(sortie_configure target)
  if(WIN32)
    # Symbolic links need privileges there, and the warnings have other names.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE NOMINMAX)
    return()
  endif()
  foreach(layer IN LISTS ARGN)
    set(view ${PROJECT_BINARY_DIR}/layers/${layer})
    file(MAKE_DIRECTORY ${view})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${view}/${layer} SYMBOLIC)
    target_include_directories(${target} PRIVATE ${view})
  endforeach()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           -Wno-missing-field-initializers)
  if(SORTIE_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Most of a build goes into the libraries' headers, so each folder is compiled as one file. Its
# sources must therefore not give one name to two things, even in an unnamed namespace.
function(sortie_join_sources target)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${path} generated)
    if(NOT generated)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SORTIE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  # GCC takes a joined source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

function(sortie_library target)
  cmake_parse_arguments(arg "" "" "LAYERS;SOURCES" ${ARGN})
  add_library(${target} STATIC ${arg_SOURCES})
  sortie_configure(${target} ${arg_LAYERS})
  sortie_join_sources(${target} ${arg_SOURCES})
endfunction()

function(sortie_program target)
  cmake_parse_arguments(arg "" "" "LAYERS;SOURCES" ${ARGN})
  add_executable(${target} ${arg_SOURCES})
  sortie_configure(${target} ${arg_LAYERS})
  sortie_join_sources(${target} ${arg_SOURCES})
endfunction()
