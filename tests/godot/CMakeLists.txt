find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)

function(sortie_godot_test name script)
  add_test(NAME Godot.${name} COMMAND ${SORTIE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  # The first to run may have to fetch Godot.
  set_tests_properties(Godot.${name} PROPERTIES ENVIRONMENT SORTIE_BUILD_DIR=${PROJECT_BINARY_DIR}
                                                TIMEOUT 1500 COST 50)
endfunction()

sortie_godot_test(AddOn add_on_test.py)
sortie_godot_test(Demo demo_test.py)
sortie_godot_test(Tutorial tutorial_test.py)
