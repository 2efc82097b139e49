#include "names.h"

#include <stdlib.h>

typedef struct name_slot {
    char *name;
    size_t length, number;
    const void *value;
} name_slot;

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash + ((const unsigned char *)bytes)[i] + 1) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

/* The name's slot, or the empty one where it belongs. */
static name_slot *find_slot(const name_map *map, const char *name, size_t length) {
    for (size_t i = (size_t)hash_bytes(0, name, length);; i++) {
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

static name_slot *take_slot(name_map *map, const char *name, size_t length) {
    if (2 * map->count >= map->capacity)
        enlarge(map);
    name_slot *slot = find_slot(map, name, length);
    if (!slot->name) {
        *slot = (name_slot){.name = memcpy(allocate(length + 1, 1), name, length), .length = length};
        map->count++;
    }
    return slot;
}

bool add_name(name_map *map, const char *name, size_t length, const void *value) {
    name_slot *slot = take_slot(map, name, length);
    if (slot->value)
        return false;
    slot->value = value;
    return true;
}

size_t find_number(const name_map *map, const char *name, size_t length) {
    return map->count ? find_slot(map, name, length)->number : 0;
}

size_t *place_number(name_map *map, const char *name, size_t length) {
    return &take_slot(map, name, length)->number;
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
