/* A hash table from names to numbers. It starts zeroed, and points into the names that it is given. */
#ifndef CUK_TOOLS_MAP_H
#define CUK_TOOLS_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct number_map {
    struct name_entry *entries; /* release with free */
    size_t count, capacity;
} number_map;

/* The name's number, or 0 if it has none. */
size_t name_find(const number_map *map, const char *name, size_t length);
/* Where the name's number is kept, until the next call. */
size_t *name_place(number_map *map, const char *name, size_t length);

/* Folds the bytes into `hash`. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
