find_package(Eigen3 REQUIRED NO_MODULE)
find_package(embree 3 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Processor.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
sortie_library(sortie_pilot LAYERS pilot proto SOURCES ${sources})
target_link_libraries(sortie_pilot PUBLIC sortie_proto Eigen3::Eigen absl::flat_hash_map
                                   PRIVATE embree)
target_compile_options(sortie_pilot PRIVATE -fno-math-errno)
sortie_target_processor(sortie_pilot)
