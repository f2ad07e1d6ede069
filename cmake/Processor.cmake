# The pilots work on eight floats at a time, which x86-64-v3 (AVX2, from 2013 on) does in one step.
include(CheckCXXSourceRuns)
set(best "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
  check_cxx_source_runs(
    "int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
    SORTIE_HAS_AVX2)
  if(SORTIE_HAS_AVX2)
    set(best x86-64-v3)
  endif()
endif()
set(SORTIE_CPU "${best}" CACHE STRING "The server's -march; empty for the compiler's own")

# The flag changes the alignment of vector types, so whatever includes the target's headers gets it.
function(sortie_target_processor target)
  if(SORTIE_CPU)
    target_compile_options(${target} PUBLIC -march=${SORTIE_CPU})
  endif()
  if(SORTIE_CPU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" AND absl_VERSION VERSION_GREATER_EQUAL 20260526)
    # With BMI2, Abseil's hash tables include <bmi2intrin.h>, which must come after this.
    target_compile_options(${target} PUBLIC "SHELL:-include x86gprintrin.h")
  endif()
  if(SORTIE_CPU MATCHES "^x86-64-v[234]$" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # On an older processor the loader then says what is missing, where the program would crash.
    target_link_options(${target} PUBLIC LINKER:-z,${SORTIE_CPU})
  endif()
endfunction()
