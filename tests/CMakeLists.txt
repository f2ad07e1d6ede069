find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

sortie_library(test_support LAYERS tests hosts SOURCES support/flight.cc support/servers.cc)
target_link_libraries(test_support PUBLIC sortie_arena GTest::gmock)
target_compile_definitions(test_support PUBLIC SORTIE_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
                                               SORTIE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(test_support programs)

# One test program for each folder.
function(sortie_tests folder)
  cmake_parse_arguments(arg "" "" "LAYERS;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  sortie_program(${folder}_tests LAYERS tests ${arg_LAYERS} SOURCES ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

sortie_tests(end_to_end LAYERS hosts LIBRARIES test_support)
sortie_tests(aircraft LAYERS hosts LIBRARIES test_support)
sortie_tests(rotorcraft LAYERS hosts LIBRARIES test_support)
sortie_tests(client_sdk LAYERS client_sdk net hosts LIBRARIES test_support sortie_messages)
sortie_tests(elevation LAYERS hosts LIBRARIES sortie_elevation PkgConfig::gdal test_support)
sortie_tests(flightgear LAYERS hosts LIBRARIES sortie_flightgear test_support ZLIB::ZLIB)
sortie_tests(hosts LAYERS hosts LIBRARIES test_support)
sortie_tests(jsbsim LAYERS hosts LIBRARIES sortie_jsbsim test_support)
sortie_tests(load LAYERS hosts LIBRARIES sortie_load test_support)
sortie_tests(pilot LAYERS pilot proto LIBRARIES sortie_pilot rapidcheck)
target_compile_definitions(pilot_tests PRIVATE SORTIE_CMAKE="${CMAKE_COMMAND}"
                                               SORTIE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
sortie_tests(server LAYERS server pilot net proto hosts LIBRARIES sortie_server test_support)
# Again through the other door. Only gRPC pings a host's process, and two of the large worlds are
# slow to build and no different to send.
gtest_discover_tests(
  server_tests TEST_PREFIX WebSocket. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
  TEST_FILTER "Streams.*:Security.*:Limits.*:Isolation.*:Draining.*:Monitoring.*:Overload.*:Moving.*:Of/Moving*-*.Keepalive*:*/Airfields:*/Patrols"
  PROPERTIES ENVIRONMENT SORTIE_TEST_WEBSOCKET=1)

# One process cannot hold both libsortie and the C++ SDK, so this one has none of test_support.
sortie_tests(c_api LAYERS hosts LIBRARIES Sortie::c)
target_sources(c_api_tests PRIVATE ../hosts/common/private_server.cc)
target_compile_definitions(c_api_tests PRIVATE SORTIE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
add_dependencies(c_api_tests sortie-server)

add_subdirectory(adoption)
add_subdirectory(browser)
add_subdirectory(godot)
add_subdirectory(sanitize)
add_subdirectory(unity)

foreach(example minimal_host boss_fight)
  sortie_program(${example} SOURCES ../examples/${example}.cc)
  target_link_libraries(${example} PRIVATE Sortie::client)
  add_dependencies(end_to_end_tests ${example})
endforeach()

sortie_program(named_host LAYERS tests hosts SOURCES viewer/named_host.cc)
target_link_libraries(named_host PRIVATE test_support)
foreach(part IN ITEMS Debrief Mission Live Play)
  string(TOLOWER ${part} file)
  add_test(NAME Viewer.${part} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/viewer/${file}_test.py)
  set_tests_properties(Viewer.${part} PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

add_test(NAME FitValue.FliesARoundAndWritesItsWeights
         COMMAND sortie-fit-value wide ${CMAKE_CURRENT_BINARY_DIR}/value_weights.inc --resume --rounds 1)

add_test(NAME Dev.ChecksTheSystem COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/dev/system_test.py)
