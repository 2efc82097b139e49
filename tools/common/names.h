/* A hash table from names to pointers, or to numbers. It keeps its own copy of each name. */
#ifndef CUK_TOOLS_NAMES_H
#define CUK_TOOLS_NAMES_H

#include "tokens.h"

#include <stdint.h>

/* Starts zeroed. */
typedef struct name_map {
    struct name_slot *slots;
    size_t count, capacity;
} name_map;

/* Null if the name is absent. */
const void *find_name(const name_map *map, const char *name, size_t length);

/* Returns false, and changes nothing, if the name is there already. `value` is not null. */
bool add_name(name_map *map, const char *name, size_t length, const void *value);

/* 0 if the name is absent. */
size_t find_number(const name_map *map, const char *name, size_t length);

/* Where the name's number is kept, until the next call. */
size_t *place_number(name_map *map, const char *name, size_t length);

/* Folds the bytes into `hash`. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

void free_names(name_map *map);
/* For a map whose values came from allocate. Call it before free_names. */
void free_values(name_map *map);

static inline const void *find_word(const name_map *map, const token *word) {
    return find_name(map, word->start, word->length);
}

/* The value is the token itself. */
static inline bool keep_word(name_map *map, const token *word) {
    return add_name(map, word->start, word->length, word);
}

#endif
