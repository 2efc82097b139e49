#include "map.h"

#include "../common/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct name_entry {
    const char *name;
    size_t length, number;
} name_entry;

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash + ((const unsigned char *)bytes)[i] + 1) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

/* The name's entry, or the empty one where it belongs. */
static name_entry *entry_for(const number_map *map, const char *name, size_t length) {
    for (size_t i = (size_t)hash_bytes(0, name, length);; i++) {
        name_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->name || (entry->length == length && !memcmp(entry->name, name, length)))
            return entry;
    }
}

size_t name_find(const number_map *map, const char *name, size_t length) {
    return map->count ? entry_for(map, name, length)->number : 0;
}

size_t *name_place(number_map *map, const char *name, size_t length) {
    if (2 * map->count >= map->capacity) {
        const number_map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 16;
        map->entries = allocate(map->capacity, sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].name)
                *entry_for(map, old.entries[i].name, old.entries[i].length) = old.entries[i];
        free(old.entries);
    }
    name_entry *entry = entry_for(map, name, length);
    if (!entry->name) {
        *entry = (name_entry){name, length, 0};
        map->count++;
    }
    return &entry->number;
}
