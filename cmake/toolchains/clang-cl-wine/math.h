/* Wine's <math.h>, and what it leaves out of Microsoft's. */
#pragma once

#include_next <math.h>

#ifdef __cplusplus
extern "C" {
#endif
_ACRTIMP double fma(double, double, double);
_ACRTIMP float fmaf(float, float, float);
#ifdef __cplusplus
}
#endif
