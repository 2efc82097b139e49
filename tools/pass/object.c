#include "object.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool holds(object *o, uint64_t at, uint64_t count, size_t item_bytes) {
    o->is_damaged |= at > o->file.length || count > (o->file.length - at) / item_bytes;
    return !o->is_damaged;
}

uint64_t get(object *o, uint64_t at, size_t bytes) {
    uint64_t value = 0;
    for (size_t i = holds(o, at, bytes, 1) ? 0 : bytes; i < bytes; i++)
        value = value << 8 | (unsigned char)o->file.bytes[at + (o->is_big_endian ? i : bytes - 1 - i)];
    return value;
}

void put(object *o, uint64_t at, size_t bytes, uint64_t value) {
    for (size_t i = holds(o, at, bytes, 1) ? 0 : bytes; i < bytes; i++, value >>= 8)
        o->file.bytes[at + (o->is_big_endian ? bytes - 1 - i : i)] = (char)(value & 0xff);
}

char *get_string(object *o, uint64_t at, size_t most) {
    if (!holds(o, at, 1, 1))
        return allocate(1, 1);
    size_t length = 0;
    while (length < most && o->file.bytes[at + length])
        length++;
    return memcpy(allocate(length + 1, 1), o->file.bytes + at, length);
}

void add_reference(object *o, section *from, uint64_t symbol_index, uint64_t addend) {
    o->is_damaged |= symbol_index >= o->symbol_count;
    if (o->is_damaged)
        return;
    from->references = grow(from->references, from->reference_count, sizeof *from->references);
    from->references[from->reference_count++] = (reference){(size_t)symbol_index, addend};
}

void join_group(object *o, uint64_t member, uint64_t leader) {
    o->is_damaged |= member >= o->section_count || leader >= o->section_count;
    if (o->is_damaged)
        return;
    section *joining = &o->sections[member], *head = &o->sections[o->sections[leader].leader];
    if (joining == head || joining->leader != member || joining->next_in_group)
        return;
    joining->leader = head->leader;
    joining->next_in_group = head->next_in_group;
    head->next_in_group = (size_t)member;
}

bool read_object(const char *path, object *o) {
    *o = (object){0};
    if (!read_file(path, &o->file))
        return false;
    o->is_coff = !starts_with(o->file.bytes, "\177ELF");
    (o->is_coff ? read_coff : read_elf)(o);
    if (o->is_damaged)
        fprintf(stderr,
                "cudakernels: %s is not an ELF or COFF object. Compile kernels without link-time optimization\n", path);
    return !o->is_damaged;
}

bool write_object(const char *path, object *o) {
    (o->is_coff ? edit_coff : edit_elf)(o);
    if (o->is_damaged)
        fprintf(stderr, "cudakernels: the names in %s are too long for its format. Split its source\n", path);
    return !o->is_damaged && write_file(path, &o->file);
}

void free_object(object *o) {
    for (size_t i = 0; i < o->section_count; i++)
        free(o->sections[i].references);
    for (size_t i = 0; i < o->symbol_count; i++)
        free(o->symbols[i].name);
    free(o->sections);
    free(o->symbols);
    free(o->file.bytes);
}
