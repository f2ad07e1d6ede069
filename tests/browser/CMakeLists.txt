add_test(NAME Browser.Host COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/host_test.py)
add_test(NAME Browser.Tutorial COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/cpp_tutorial_test.py)
set_tests_properties(Browser.Host Browser.Tutorial
                     PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR} TIMEOUT 600)
