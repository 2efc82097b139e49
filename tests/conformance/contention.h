#ifndef CONFORMANCE_CONTENTION_H
#define CONFORMANCE_CONTENTION_H

/* A half counts to 2048, and compare-and-swap loops are slow on a GPU, so few threads of a block take part in those. */
enum { RACING_BLOCKS = 32, RACING_THREADS = 1024, SWAPPERS = 64 };

/* The vectors come first, where an allocation is aligned for them. */
struct totals {
    unsigned long long swapped_wide[2];
    float added_pair[2];
    unsigned long long added_wide, exchanged_out;
    long long least;
    double added_double;
    float added_float;
    int subtracted, greatest;
    unsigned added, added_in_order, incremented, decremented, toggled, exchanged, swapped, flags, lost_flags;
    unsigned short swapped_short, added_half;
};

#endif
