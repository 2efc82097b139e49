/* One pass through the whole interface, and a way to make each thing that it relies on fail in turn. */
#ifndef TEST_WORKOUT_H
#define TEST_WORKOUT_H

#include "fixtures.h"

typedef struct workout {
    cuk_kernel_id append_digit;
    cuk_variable_id tally;
    /* Makes the nth request from now fail. */
    void (*arm)(long nth);
    /* Stops that, and says whether one did. */
    bool (*disarm)(void);
    /* Whether the status and the message suit that failure. */
    bool (*is_explained)(cuk_status status);
    /* How many things are held now, heap blocks and more. */
    long (*held)(void);
} workout;

/* For each n, in a new process: the workout gives the right result or an explained failure, a second one works, and no
   more is held than after two that work. The calling process must not have used the library. */
void fail_each_request_in_turn(const workout *plan);

#endif
