/* GCC joins a sine and a cosine into these, which Windows lacks. See math.def. */
#include <math.h>

void sincos(double angle, double* sine, double* cosine) {
  *sine = sin(angle);
  *cosine = cos(angle);
}

void sincosf(float angle, float* sine, float* cosine) {
  *sine = sinf(angle);
  *cosine = cosf(angle);
}
