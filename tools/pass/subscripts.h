/* What an array's subscript says about which threads of a warp reach which elements. */
#ifndef CUK_TOOLS_SUBSCRIPTS_H
#define CUK_TOOLS_SUBSCRIPTS_H

#include "../common/names.h"
#include "../common/tokens.h"

/* What is known of a variable: its bits in a name_map. */
enum {
    BY_THREAD = 1, /* it depends on threadIdx */
    BY_LANE = 2,   /* it is 1 more in a warp's next thread, as threadIdx.x is */
    IN_SHARED = 4,
    IS_VOLATILE = 8,
    IS_ARGUMENT = 16, /* of a kernel, and so no pointer to shared memory */
    MAY_MEET = 32     /* calling it may be a barrier */
};

typedef struct term {
    const token *first, *end;
    bool is_negative; /* it follows - or ^, and so may lead to an earlier thread's element */
} term;

enum { MOST_TERMS = 8 };

/* An expression such as `row * 32 + lane - 1`, as two terms and a constant. */
typedef struct sum {
    term terms[MOST_TERMS];
    unsigned count;
    long long constant;
    unsigned varies; /* BY_THREAD and BY_LANE */
} sum;

sum read_sum(const name_map *variables, const token *first, const token *end);

/* The terms of `a` that `b` lacks, and the difference of their constants. It does not set `varies`. */
sum sum_without(const sum *a, const sum *b);

/* Whether any of the tokens is one of `spellings`. */
bool has_any(const token *first, const token *end, const char *spellings);

/* Whether a variable in the tokens is known to count lanes. */
bool has_lane(const name_map *variables, const token *first, const token *end);

/* The first of them that is outside all brackets, or `end`. */
const token *next_of(const token *t, const token *end, const char *spellings);

bool same_tokens(const token *a, const token *a_end, const token *b, const token *b_end);

#endif
