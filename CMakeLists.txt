cmake_minimum_required(VERSION 3.25)
project(Sortie VERSION 0.1.0 LANGUAGES C CXX)

option(SORTIE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SORTIE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SORTIE_UNITY_BUILD "Compile each folder as one file, which is several times faster" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Protobuf REQUIRED)
find_package(absl REQUIRED)
pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

include(cmake/Targets.cmake)

add_subdirectory(proto)
add_subdirectory(pilot)
add_subdirectory(server)
add_subdirectory(client_sdk)
add_subdirectory(hosts)

add_custom_target(programs DEPENDS sortie-server sortie-replay sortie-arena sortie-jsbsim
                                   sortie-load)

if(SORTIE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
# The container's build has no tests folder.
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${PROJECT_SOURCE_DIR}/tests)
  add_subdirectory(tests/benchmarks)
endif()
