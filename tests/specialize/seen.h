/* What a kernel saw. A version ignores its arguments, so it reports its constants. */
#ifndef TEST_SEEN_H
#define TEST_SEEN_H

#include <stdbool.h>
#include <stdint.h>

enum shade { DARK = -1, LIGHT = 70000 };

struct seen {
    int64_t values[8];
    unsigned specialized; /* threads that ran a version */
};

#endif
