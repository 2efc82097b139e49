/* Wine's <time.h>, and what it leaves out of Microsoft's. */
#pragma once

#include_next <time.h>

#define TIME_UTC 1
struct timespec {
    time_t tv_sec;
    long tv_nsec;
};

/* Microsoft's header defines it inline, on this function. */
#ifdef __cplusplus
extern "C"
#endif
    _ACRTIMP int
    _timespec64_get(struct timespec *now, int base);
#define timespec_get _timespec64_get
