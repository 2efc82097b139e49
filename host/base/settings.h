/* The CUDAKERNELS_* environment variables, read once, when a back end starts. */
#ifndef CUK_SETTINGS_H
#define CUK_SETTINGS_H

#include "os/atomic.h"

#include <cudakernels/status.h>

enum { CUK__MAX_CPU_THREADS = 1024 };

typedef enum cuk__thread_order { CUK__ORDER_FORWARD, CUK__ORDER_REVERSE, CUK__ORDER_SHUFFLE } cuk__thread_order;

typedef struct cuk__settings {
    unsigned cpu_threads;        /* CUDAKERNELS_CPU_THREADS; 0 means one a core */
    cuk__thread_order cpu_order; /* CUDAKERNELS_CPU_ORDER */
    bool print_profile;          /* CUDAKERNELS_PROFILE */
    bool specialize;             /* CUDAKERNELS_SPECIALIZE */
} cuk__settings;

extern cuk__settings cuk__the_settings;

/* The caller holds CUK__LOCK_START. */
cuk_status cuk__settings_read(void);

/* The index of `text` among `choices`, which end with null. Case and surrounding blanks do not matter. */
cuk_status cuk__parse_choice(const char *setting, const char *text, const char *const *choices, unsigned *index);

/* Likewise for an environment variable. One that is unset or blank leaves `*index` as it is. */
cuk_status cuk__read_choice(const char *variable, const char *const *choices, unsigned *index);

/* Which of the two modes that watch each launch are on. They can change at any time. */
enum { CUK__CHECK = 1, CUK__PROFILE = 2 };
extern uint64_t cuk__modes;

/* Overrides the environment from now on. */
void cuk__set_mode(uint64_t mode, bool on);

static inline bool cuk__mode_on(unsigned modes) {
    return (cuk__load(&cuk__modes) & modes) != 0;
}

#endif
