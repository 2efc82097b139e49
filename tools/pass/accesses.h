/* Reads and writes of shared or volatile arrays, and whether two of them pass a value between a warp's threads. */
#ifndef CUK_TOOLS_ACCESSES_H
#define CUK_TOOLS_ACCESSES_H

#include "subscripts.h"

/* What the conditions around a statement say about the threads that run it. A condition is known by a serial number. */
typedef struct guard {
    long long first, end;       /* they lie in this range */
    unsigned picked;            /* one that picks single threads, such as `t % 4 == 0`; else 0 */
    unsigned bounded;           /* one such as `t < n`; else 0 */
    bool in_loop, in_tree_loop; /* the second halves or doubles something */
    bool in_switch;
    unsigned depth;
} guard;

typedef struct access {
    const token *array, *subscript; /* the second is the last opening bracket */
    const token *member;            /* x, of name[i].x; else null */
    sum index;
    guard guard;
    bool is_write, is_volatile, is_argument;
} access;

/* The guard of what runs if the condition in these parentheses is `outcome`. */
guard narrow(const name_map *variables, unsigned *conditions, guard g, const token *open, bool outcome);

/* Reads `name[i]`, `name[i][j]`, `((volatile T *)name)[i]` or `*(T *)&name[i]`, if the array is shared or volatile. */
bool read_access(const name_map *variables, const token *name, guard g, access *a);

/* Whether the element that `read` reads is one that `write` writes in another thread of the same warp. If the read
   comes first, only an earlier thread matters, because the CPU runs that thread's write before this thread's read. */
bool crosses_lanes(const access *write, const access *read, bool read_is_first);

#endif
