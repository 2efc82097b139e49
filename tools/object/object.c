#include "object.h"

void require_sound(const object *o, bool is_sound) {
    if (!is_sound)
        fail(o->path, "this is not an ELF or COFF object. Compile kernels without link-time optimization");
}

void require_range(const object *o, uint64_t at, uint64_t count, size_t item_bytes) {
    require_sound(o, at <= o->file.length && count <= (o->file.length - at) / item_bytes);
}

uint64_t get(const object *o, uint64_t at, size_t bytes) {
    require_range(o, at, bytes, 1);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes; i++)
        value = value << 8 | (unsigned char)o->file.bytes[at + (o->is_big_endian ? i : bytes - 1 - i)];
    return value;
}

void put(object *o, uint64_t at, size_t bytes, uint64_t value) {
    require_range(o, at, bytes, 1);
    for (size_t i = 0; i < bytes; i++, value >>= 8)
        o->file.bytes[at + (o->is_big_endian ? bytes - 1 - i : i)] = (char)(value & 0xff);
}

char *get_string(const object *o, uint64_t at, int most) {
    require_range(o, at, 1, 1);
    return format("%.*s", most, o->file.bytes + at);
}

void add_reference(object *o, section *from, reference added) {
    require_sound(o, added.symbol < o->symbol_count);
    (void)APPEND(from->references, added);
}

void join_group(object *o, uint64_t member, uint64_t leader) {
    require_sound(o, member < o->section_count && leader < o->section_count);
    section *joining = &o->sections[member], *head = &o->sections[o->sections[leader].leader];
    if (joining == head || joining->leader != member || joining->next_in_group)
        return;
    joining->leader = head->leader;
    joining->next_in_group = head->next_in_group;
    head->next_in_group = (size_t)member;
}

object read_object(const char *path, text content) {
    object o = {.path = path, .file = content, .is_coff = !starts_with(string_of(&content), "\177ELF")};
    (o.is_coff ? read_coff : read_elf)(&o);
    return o;
}

void edit_object(object *o) {
    (o->is_coff ? edit_coff : edit_elf)(o);
}

bool refers_to(const object *o, const section *c, bool (*is_wanted)(const char *name)) {
    EACH_REFERENCE (r, c)
        if (is_wanted(o->symbols[r->symbol].name))
            return true;
    return false;
}
