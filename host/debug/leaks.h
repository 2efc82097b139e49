/* The list of leaks, grouped by the call that allocated them. */
#ifndef CUK_LEAKS_H
#define CUK_LEAKS_H

#include "backend/memory.h"
#include "base/buffer.h"

enum { CUK__CALL_BYTES = 900, CUK__ORIGIN_BYTES = 2 * CUK__CALL_BYTES };

/* An origin is two strings in a row: the call that returns to `caller`, and the call of the function that made it,
   which may be empty. It is text, because a library may be unloaded before its leaks are listed. Returns its size. */
size_t cuk__describe_origin(const void *caller, char origin[CUK__ORIGIN_BYTES]);

typedef struct cuk__leak_total {
    size_t count, bytes;
} cuk__leak_total;

/* All zero is an empty one. */
typedef struct cuk__leaks {
    cuk__leak_total total;
    cuk__buffer groups;
} cuk__leaks;

void cuk__leaks_add(cuk__leaks *leaks, const char *origin, cuk__memory_kind kind, size_t bytes);

/* Logs the largest groups and the total, and frees the list. */
void cuk__leaks_log(cuk__leaks *leaks);

#endif
