include(${PROJECT_SOURCE_DIR}/cmake/Processor.cmake)

# A folder includes only from those before it.
set(pilot_layers core space sense weapon squad airfield tactics families engine)
set(check_layers ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
file(GLOB_RECURSE files CONFIGURE_DEPENDS *)
add_custom_command(
  OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DLAYERS=${pilot_layers}" -P ${check_layers}
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${files} ${check_layers}
  COMMENT "Checking the layers of pilot/"
  VERBATIM)

# What is inside a pilot's memory. It is apart from the protocol, so that no SDK comes to hold it.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/pilot_memory.pb.cc ${generated}/pilot_memory.pb.h
  COMMAND protobuf::protoc -I. --cpp_out=${generated} pilot_memory.proto
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/core
  DEPENDS core/pilot_memory.proto
  COMMENT "Generating the pilots' memory")
add_library(sortie_saved STATIC ${generated}/pilot_memory.pb.cc)
target_link_libraries(sortie_saved PUBLIC sortie_messages)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
sortie_library(sortie_pilot LAYERS pilot proto SOURCES ${sources})
target_sources(sortie_pilot PRIVATE layers.checked)
target_link_libraries(sortie_pilot PUBLIC sortie_proto sortie_saved Eigen3::Eigen absl::flat_hash_map
                                   PRIVATE embree)
target_compile_definitions(sortie_pilot PRIVATE SORTIE_EMBREE_MAJOR=${EMBREE_VERSION_MAJOR})
# Left to itself, GCC calls Eigen's smallest functions, and stores three floats one by one only to
# load them as a vector, which stalls.
target_compile_definitions(sortie_pilot PRIVATE "EIGEN_STRONG_INLINE=__attribute__((always_inline)) inline")
target_compile_options(sortie_pilot PRIVATE -fno-math-errno -fno-tree-slp-vectorize
                       $<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=300 --param=inline-unit-growth=200>
                       PUBLIC -Wno-psabi)
# glibc cannot put an object with more alignment where one of the same size has just been freed.
target_compile_definitions(sortie_pilot PUBLIC EIGEN_MAX_ALIGN_BYTES=16)
sortie_target_processor(sortie_pilot)
