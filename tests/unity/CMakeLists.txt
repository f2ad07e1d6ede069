foreach(name Files Flights)
  add_test(NAME Unity.${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py ${name})
  set_tests_properties(Unity.${name} PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR} TIMEOUT 600)
endforeach()
