/* A hash table from names to pointers. It does not copy the names. */
#ifndef CUK_TOOLS_NAMES_H
#define CUK_TOOLS_NAMES_H

#include "text.h"

#include <stdint.h>

/* Starts zeroed. */
typedef struct name_map {
    struct name_slot *slots;
    size_t count, capacity;
} name_map;

/* For the two arguments that give a name. */
#define WHOLE(string) (string), strlen(string)

/* Null if the name is absent. */
void *find_name(const name_map *map, const char *name, size_t length);

/* Returns false, and changes nothing, if the name is there already. `value` is not null. */
bool add_name(name_map *map, const char *name, size_t length, const void *value);

/* The name's value, which starts as so many zeroed bytes. */
void *place_value(name_map *map, const char *name, size_t length, size_t bytes);

/* For a map whose values are numbers. An absent name has 0. */
static inline size_t find_number(const name_map *map, const char *name, size_t length) {
    const size_t *number = find_name(map, name, length);
    return number ? *number : 0;
}

static inline size_t *place_number(name_map *map, const char *name, size_t length) {
    return place_value(map, name, length, sizeof(size_t));
}

/* Folds the bytes into `hash`. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
