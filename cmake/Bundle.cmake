# Builds the libraries from the sources that tools/release/sources.py has put in SORTIE_BUNDLE_DIR, as
# the targets that Dependencies.cmake would find. Everything is linked in, and nothing is left to
# install beside a program.
set(SORTIE_WITH_GRPC OFF)
set(bundle ${SORTIE_BUNDLE_DIR})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(BUILD_SHARED_LIBS OFF)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
find_package(Threads REQUIRED)
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(-s LINKER:--gc-sections -static-libgcc -static-libstdc++)
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX)
  # GCC does not align vectors of 32 bytes on Windows's stack, so no instruction may count on it.
  add_compile_options(-Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
  add_link_options(-static)
endif()

# sortie_bundle(TARGET FOLDER GLOB ... INCLUDES ... DEFINITIONS ...), with paths from that folder.
function(sortie_bundle target folder)
  cmake_parse_arguments(arg "" "" "GLOB;INCLUDES;DEFINITIONS" ${ARGN})
  list(TRANSFORM arg_GLOB PREPEND ${bundle}/${folder}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${bundle}/${folder}/)
  file(GLOB sources ${arg_GLOB})
  string(MAKE_C_IDENTIFIER ${target} name)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 14 CXX_EXTENSIONS ON)
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
  target_compile_options(${name} PRIVATE -w)
  if(NOT name STREQUAL target)
    add_library(${target} ALIAS ${name})
  endif()
endfunction()

# Those that are only headers, apart from the rest of this system's.
set(SORTIE_BOOST_DIR ${bundle}/headers)
foreach(target CLI11::CLI11 Eigen3::Eigen nlohmann_json::nlohmann_json spdlog::spdlog)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${bundle}/headers)
endforeach()
target_compile_definitions(spdlog::spdlog INTERFACE FMT_HEADER_ONLY)
find_path(THREE_DIR three.min.js PATHS /usr/share/javascript/three NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL REQUIRED)

set(ABSL_PROPAGATE_CXX_STD ON)
add_subdirectory(${bundle}/abseil abseil EXCLUDE_FROM_ALL SYSTEM)

set(protobuf_BUILD_TESTS OFF)
set(protobuf_BUILD_PROTOC_BINARIES OFF)
set(protobuf_INSTALL OFF)
set(protobuf_WITH_ZLIB OFF)
add_subdirectory(${bundle}/protobuf protobuf EXCLUDE_FROM_ALL SYSTEM)
find_program(SORTIE_PROTOC protoc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${SORTIE_PROTOC})

sortie_bundle(ZLIB::ZLIB zlib GLOB adler32.c compress.c crc32.c deflate.c trees.c zutil.c INCLUDES .)
sortie_bundle(PkgConfig::zstd libzstd/lib GLOB common/*.c compress/*.c decompress/*.c INCLUDES .
              DEFINITIONS ZSTD_DISABLE_ASM)
sortie_bundle(PkgConfig::qhull qhull/src GLOB libqhull_r/*.c INCLUDES .)
sortie_bundle(PkgConfig::geographiclib geographiclib GLOB src/Math.cpp src/TransverseMercator.cpp
              INCLUDES include)
file(CONFIGURE OUTPUT exports/GeographicLib/Config.h
     CONTENT "#define GEOGRAPHICLIB_PRECISION 2\n#define GEOGRAPHICLIB_SHARED_LIB 0\n")
target_include_directories(PkgConfig__geographiclib SYSTEM BEFORE PUBLIC ${PROJECT_BINARY_DIR}/exports)

sortie_bundle(TBB::tbb onetbb GLOB src/tbb/*.cpp INCLUDES include
              DEFINITIONS __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
target_compile_options(TBB__tbb PRIVATE -mrtm -mwaitpkg -flifetime-dse=1)

sortie_bundle(civetweb civetweb GLOB src/civetweb.c src/CivetServer.cpp INCLUDES include
              DEFINITIONS NO_CGI NO_CACHING NO_FILES NO_SSL SOCKET_TIMEOUT_QUANTUM=200)
target_compile_definitions(civetweb PUBLIC CIVETWEB_API= CIVETWEB_CXX_API=)
target_link_libraries(civetweb PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
sortie_bundle(PkgConfig::prometheus prometheus-cpp GLOB core/src/*.cc core/src/detail/*.cc pull/src/*.cc
              INCLUDES core/include pull/include)
foreach(part core pull)
  string(TOUPPER ${part} name)
  file(CONFIGURE OUTPUT exports/prometheus/detail/${part}_export.h
       CONTENT "#define PROMETHEUS_CPP_${name}_EXPORT\n")
endforeach()
target_include_directories(PkgConfig__prometheus SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/exports)
target_link_libraries(PkgConfig__prometheus PRIVATE civetweb)

# Embree's own build takes any compiler for Windows to be MSVC. This one has triangles and users'
# geometry, single rays and SSE2.
block()
  set(folder ${bundle}/embree)
  set(EMBREE_VERSION_MAJOR 3)
  set(EMBREE_VERSION_MINOR 13)
  set(EMBREE_VERSION_PATCH 5)
  set(EMBREE_VERSION_NUMBER 31305)
  set(EMBREE_MAX_INSTANCE_LEVEL_COUNT 1)
  set(EMBREE_CURVE_SELF_INTERSECTION_AVOIDANCE_FACTOR 2.0)
  foreach(feature STATIC_LIB GEOMETRY_TRIANGLE GEOMETRY_USER)
    set(EMBREE_${feature} ON)
  endforeach()
  configure_file(${folder}/kernels/config.h.in ${folder}/kernels/config.h)
  configure_file(${folder}/kernels/hash.h.in ${folder}/kernels/hash.h)
  configure_file(${folder}/kernels/rtcore_config.h.in ${folder}/include/embree3/rtcore_config.h)
  file(READ ${folder}/kernels/CMakeLists.txt text)
  string(REGEX MATCH "SET\\(EMBREE_LIBRARY_FILES[^)]*" text "${text}")
  string(REGEX MATCHALL "[a-z0-9_/]+\\.cpp" kernels "${text}")
  list(TRANSFORM kernels PREPEND kernels/)
  sortie_bundle(embree embree INCLUDES include DEFINITIONS TASKING_TBB EMBREE_TARGET_SSE2 EMBREE_LOWEST_ISA
                GLOB ${kernels} common/sys/*.cpp common/math/*.cpp common/simd/*.cpp common/lexers/*.cpp
                     common/tasking/taskschedulertbb.cpp)
  target_compile_options(embree PRIVATE -fno-strict-aliasing -fwrapv -fno-delete-null-pointer-checks
                                        -fno-tree-vectorize)
  target_link_libraries(embree PRIVATE TBB::tbb)
endblock()
set(EMBREE_VERSION_MAJOR 3)
