# The peer of `./dev bench load`. Debian's Recast has no CMake or pkg-config file.
find_path(RECAST_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
if(RECAST_INCLUDE_DIR)
  sortie_program(detour_crowd LAYERS hosts SOURCES detour_crowd.cc)
  target_include_directories(detour_crowd SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
  target_link_libraries(detour_crowd PRIVATE sortie_arena DetourCrowd Detour Recast)
  set_target_properties(detour_crowd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

if(SORTIE_BUILD_TESTS)
  add_test(NAME Benchmarks.Levels COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/levels_test.py)
  set_tests_properties(Benchmarks.Levels PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR})
endif()

sortie_program(steer_cost LAYERS server pilot proto SOURCES steer_cost.cc)
target_link_libraries(steer_cost PRIVATE sortie_session)
set_target_properties(steer_cost PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# It goes in bin/, beside the server that it starts.
sortie_program(chaos LAYERS tests hosts SOURCES chaos/audit.cc chaos/main.cc chaos/scripts.cc)
target_link_libraries(chaos PRIVATE sortie_arena)
add_dependencies(chaos sortie-server)
