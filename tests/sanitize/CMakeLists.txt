# The programs of `./dev sanitize`. Every build compiles them, so that they keep up with the code.
set(layers tests server pilot proto)

sortie_program(plain_threads LAYERS ${layers} SOURCES plain_threads.cc)
target_link_libraries(plain_threads PRIVATE sortie_session sortie_recording TBB::tbb)

sortie_library(fuzz_target LAYERS ${layers} SOURCES fuzz.cc mutator.cc)
target_link_libraries(fuzz_target PUBLIC sortie_replay)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  # The search is guided by the code that checks input. Counting the pilots' branches would slow
  # every test.
  foreach(target sortie_proto sortie_session sortie_recording sortie_viewer sortie_replay)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(fuzz $<TARGET_OBJECTS:fuzz_target>)
  target_link_libraries(fuzz PRIVATE sortie_replay -fsanitize=fuzzer)
endif()
