#include "names.h"

#include <stdint.h>
#include <stdlib.h>

typedef struct name_slot {
    char *name;
    size_t length;
    const void *value;
} name_slot;

/* The name's slot, or the empty one where it belongs. The hash is FNV-1a. */
static name_slot *find_slot(const name_map *map, const char *name, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 16777619u;
    for (size_t i = hash;; i++) {
        name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || (slot->length == length && !memcmp(slot->name, name, length)))
            return slot;
    }
}

const void *find_name(const name_map *map, const char *name, size_t length) {
    return map->count ? find_slot(map, name, length)->value : NULL;
}

static void enlarge(name_map *map) {
    const name_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = allocate(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *find_slot(map, old.slots[i].name, old.slots[i].length) = old.slots[i];
    free(old.slots);
}

bool add_name(name_map *map, const char *name, size_t length, const void *value) {
    if (2 * map->count >= map->capacity)
        enlarge(map);
    name_slot *slot = find_slot(map, name, length);
    if (slot->name)
        return false;
    *slot = (name_slot){memcpy(allocate(length + 1, 1), name, length), length, value};
    map->count++;
    return true;
}

void free_names(name_map *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].name);
    free(map->slots);
    *map = (name_map){0};
}

void free_values(name_map *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free((void *)map->slots[i].value);
}
