# Debian's python3-grpcio is for the system's interpreter, which may not be the first on PATH.
find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)

function(sortie_adoption_test name script)
  add_test(NAME Adoption.${name} COMMAND ${SORTIE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  # Building the SDK afresh takes longest, so it starts first.
  set_tests_properties(Adoption.${name} PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR}
                                                   TIMEOUT 1500 COST 100)
endfunction()

sortie_adoption_test(C languages_test.py C)
sortie_adoption_test(CSharp languages_test.py CSharp)
sortie_adoption_test(Python languages_test.py Python)
sortie_adoption_test(Install install_test.py)
sortie_adoption_test(Check check_test.py)
sortie_adoption_test(Manual manual_test.py)
sortie_adoption_test(Generated generated_test.py)
sortie_adoption_test(Released released_test.py)
sortie_adoption_test(Deployment deployment_test.py)
sortie_adoption_test(Nginx proxy_test.py Nginx)
