#include "names.h"

typedef struct name_slot {
    const char *name;
    size_t length;
    void *value;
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

static void enlarge(name_map *map) {
    const name_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = allocate(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *find_slot(map, old.slots[i].name, old.slots[i].length) = old.slots[i];
}

void *find_name(const name_map *map, const char *name, size_t length) {
    return map->count ? find_slot(map, name, length)->value : NULL;
}

bool add_name(name_map *map, const char *name, size_t length, const void *value) {
    if (2 * map->count >= map->capacity)
        enlarge(map);
    name_slot *slot = find_slot(map, name, length);
    if (slot->name)
        return false;
    *slot = (name_slot){name, length, (void *)value};
    map->count++;
    return true;
}

void *place_value(name_map *map, const char *name, size_t length, size_t bytes) {
    void *value = find_name(map, name, length);
    if (!value)
        add_name(map, name, length, value = allocate(1, bytes));
    return value;
}
