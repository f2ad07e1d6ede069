/* Linux's loader refuses a program that the processor cannot run. On Windows it would just crash.
 */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor(101))) static void RefuseAnOldProcessor(void) {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v3")) return;
  fputs("This program needs a processor with AVX2, which most have had since 2013.\n", stderr);
  _Exit(1);
}
