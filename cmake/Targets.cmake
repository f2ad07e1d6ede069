# Each target names the top-level folders that it may include from, and sees no others, so an
# include across the layers fails to compile.
function(sortie_configure target)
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

function(sortie_library target)
  cmake_parse_arguments(arg "" "" "LAYERS;SOURCES" ${ARGN})
  add_library(${target} STATIC ${arg_SOURCES})
  sortie_configure(${target} ${arg_LAYERS})
endfunction()

function(sortie_program target)
  cmake_parse_arguments(arg "" "" "LAYERS;SOURCES" ${ARGN})
  add_executable(${target} ${arg_SOURCES})
  sortie_configure(${target} ${arg_LAYERS})
endfunction()

# Parsing the large libraries' headers takes most of the time of a build.
function(sortie_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <optional>
                                              <span> <string> <variant> <vector> ${ARGN})
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()
set(SORTIE_PILOT_HEADERS <Eigen/Geometry> <absl/container/flat_hash_map.h>
                         <google/protobuf/descriptor.pb.h>)
