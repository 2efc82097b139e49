/* 64-bit objects. The names are those of the System V ABI's chapter "Object Files". */
#include "object.h"

#include <stdlib.h>

enum { SHT_SYMTAB = 2, SHT_RELA = 4, SHT_NOBITS = 8, SHT_REL = 9, SHT_GROUP = 17, SHT_SYMTAB_SHNDX = 18 };
enum { SHF_WRITE = 1, SHF_ALLOC = 2, SHF_EXECINSTR = 4 };
enum { SHN_LORESERVE = 0xff00, SHN_XINDEX = 0xffff };
enum { STB_LOCAL, STB_GLOBAL, STB_WEAK, STV_HIDDEN = 2, GRP_COMDAT = 1 };

enum { ELFCLASS64 = 2, ELFDATA2MSB = 2, HEADER_BYTES = 64, SYMBOL_BYTES = 24 };

/* Where the fields are: in the file's header, in a section's header, in a symbol and in a relocation. */
enum { EI_CLASS = 4, EI_DATA = 5, E_SHOFF = 40, E_SHNUM = 60, E_SHSTRNDX = 62 };
enum { SH_NAME = 0, SH_TYPE = 4, SH_FLAGS = 8, SH_OFFSET = 24, SH_SIZE = 32, SH_LINK = 40, SH_INFO = 44 };
enum { ST_NAME = 0, ST_INFO = 4, ST_OTHER = 5, ST_SHNDX = 6, ST_VALUE = 8 };
enum { R_INFO = 8, R_ADDEND = 16 };

static section *section_at(const object *o, uint64_t index) {
    require_sound(o, index < o->section_count);
    return &o->sections[index];
}

/* Priorities up to 100 are the compiler's own. The older .ctors counts down. */
static section_role role_of_initializers(const char *name) {
    const char *dot = strchr(name + 1, '.');
    const long number = dot ? strtol(dot + 1, NULL, 10) : 0;
    return dot && (strstr(name, "tors") ? 65535 - number : number) <= 100 ? SECTION_TOOL_INITIALIZERS
                                                                          : SECTION_INITIALIZERS;
}

static section_role role_of(const char *name, uint64_t flags) {
    if (!(flags & SHF_ALLOC))
        return SECTION_DEBUG;
    if (flags & SHF_EXECINSTR)
        return SECTION_CODE;
    if (starts_with_any(name, ".init_array .fini_array .ctors .dtors"))
        return role_of_initializers(name);
    if (starts_with(name, ".rodata"))
        return SECTION_CONSTANTS;
    return flags & SHF_WRITE && (strstr(name, "data") || strstr(name, "bss")) ? SECTION_DATA : SECTION_OTHER;
}

static void read_sections(object *o) {
    const uint64_t table = get(o, E_SHOFF, 8);
    uint64_t count = get(o, E_SHNUM, 2), names = get(o, E_SHSTRNDX, 2);
    count = count ? count : get(o, table + SH_SIZE, 8);
    names = names == SHN_XINDEX ? get(o, table + SH_LINK, 4) : names;
    require_range(o, table, count, HEADER_BYTES);
    require_sound(o, names < count);
    o->section_count = (size_t)count;
    o->sections = allocate(o->section_count, sizeof *o->sections);
    const uint64_t first_name = get(o, table + names * HEADER_BYTES + SH_OFFSET, 8);
    for (size_t i = 1; i < o->section_count; i++) {
        section *s = &o->sections[i];
        *s = (section){.header = (size_t)table + i * HEADER_BYTES, .leader = i};
        s->start = (size_t)get(o, s->header + SH_OFFSET, 8);
        s->bytes = get(o, s->header + SH_TYPE, 4) == SHT_NOBITS ? 0 : (size_t)get(o, s->header + SH_SIZE, 8);
        require_range(o, s->bytes ? s->start : 0, s->bytes, 1);
        const char *name = get_string(o, first_name + get(o, s->header + SH_NAME, 4), 32);
        s->role = role_of(name, get(o, s->header + SH_FLAGS, 8));
    }
}

static section *section_of_type(const object *o, uint64_t type) {
    EACH_SECTION (s, o)
        if (get(o, s->header + SH_TYPE, 4) == type)
            return s;
    return NULL;
}

static section *names_of(const object *o, const section *table) {
    return section_at(o, get(o, table->header + SH_LINK, 4));
}

static void read_symbols(object *o, const section *table) {
    const section *names = names_of(o, table), *extended = section_of_type(o, SHT_SYMTAB_SHNDX);
    o->symbol_count = table->bytes / SYMBOL_BYTES;
    o->symbols = allocate(o->symbol_count, sizeof *o->symbols);
    for (size_t i = 0; i < o->symbol_count; i++) {
        symbol *s = &o->symbols[i];
        const size_t at = table->start + i * SYMBOL_BYTES;
        const uint64_t binding = get(o, at + ST_INFO, 1) >> 4;
        uint64_t index = get(o, at + ST_SHNDX, 2);
        s->name = get_string(o, names->start + get(o, at + ST_NAME, 4), INT_MAX);
        s->offset = get(o, at + ST_VALUE, 8);
        s->type = (unsigned)get(o, at + ST_INFO, 1) & 15;
        s->is_global = binding != STB_LOCAL;
        s->is_inline = s->is_global && binding != STB_GLOBAL;
        s->is_undefined = s->is_global && !index;
        if (index >= SHN_LORESERVE)
            index = index == SHN_XINDEX && extended ? get(o, extended->start + 4 * i, 4) : 0;
        s->section = (size_t)(section_at(o, index) - o->sections);
    }
}

/* The upper half of r_info is the symbol's index. */
static void read_relocations(object *o, const section *list, bool has_addends) {
    const size_t step = R_ADDEND + (has_addends ? 8 : 0);
    section *target = section_at(o, get(o, list->header + SH_INFO, 4));
    target->relocations = list->header;
    for (size_t at = list->start; at + step <= list->start + list->bytes; at += step) {
        const size_t index = at + R_INFO + (o->is_big_endian ? 0 : 4);
        add_reference(o, target,
                      (reference){(size_t)get(o, index, 4), has_addends ? get(o, at + R_ADDEND, 8) : 0, index});
    }
}

void redirect(object *o, reference *r, size_t symbol_index) {
    put(o, r->at, 4, symbol_index);
    r->symbol = symbol_index;
}

size_t add_symbol(object *o, const char *name, unsigned type, size_t model) {
    o->symbols = reserve(o->symbols, o->symbol_count + 1, sizeof *o->symbols);
    o->symbols[o->symbol_count] = (symbol){
        name,        o->symbols[model].section, .is_global = true, .is_undefined = !model, .type = type, .model = model,
        .suffix = ""};
    return o->symbol_count++;
}

/* The linker knows a group by a symbol's name. That may be a local one, which must then be renamed with the rest. */
static void read_group(object *o, section *group) {
    const uint64_t signature = get(o, group->header + SH_INFO, 4), index = (uint64_t)(group - o->sections);
    group->is_inline = get(o, group->start, 4) & GRP_COMDAT;
    for (size_t at = 4; at + 4 <= group->bytes; at += 4)
        join_group(o, get(o, group->start + at, 4), index);
    if (signature < o->symbol_count && !o->symbols[signature].is_global && o->symbols[signature].section == index)
        o->symbols[signature].is_inline = true;
}

void read_elf(object *o) {
    if (get(o, EI_CLASS, 1) != ELFCLASS64)
        fail(o->path, "this object is not for a 64-bit system, which kernels need");
    o->is_big_endian = get(o, EI_DATA, 1) == ELFDATA2MSB;
    read_sections(o);
    if (section_of_type(o, SHT_SYMTAB))
        read_symbols(o, section_of_type(o, SHT_SYMTAB));
    EACH_SECTION (s, o) {
        const uint64_t type = get(o, s->header + SH_TYPE, 4);
        if (type == SHT_REL || type == SHT_RELA)
            read_relocations(o, s, type == SHT_RELA);
        else if (type == SHT_GROUP)
            read_group(o, s);
    }
}

/* A section that grows moves to the end of the file. */
static void lengthen(object *o, section *s, const text *added) {
    if (!added->length)
        return;
    text longer = {0};
    text_append(&longer, o->file.bytes + (s->bytes ? s->start : 0), s->bytes);
    text_append(&longer, added->bytes, added->length);
    text_append(&o->file, (char[8]){0}, -o->file.length % 8);
    s->start = o->file.length;
    s->bytes = longer.length;
    put(o, s->header + SH_OFFSET, 8, s->start);
    put(o, s->header + SH_SIZE, 8, s->bytes);
    text_append(&o->file, longer.bytes, longer.length);
}

/* Each added symbol gets a copy of its model's entry, if the object has such a table. */
static void copy_models(object *o, section *table, size_t entry_bytes, size_t first_added) {
    text entries = {0};
    for (size_t i = first_added; table && i < o->symbol_count; i++) {
        require_range(o, table->start, o->symbols[i].model + 1, entry_bytes);
        text_append(&entries, o->file.bytes + table->start + o->symbols[i].model * entry_bytes, entry_bytes);
    }
    lengthen(o, table, &entries);
}

static void edit_symbols(object *o, section *table) {
    const size_t first_added = table->bytes / SYMBOL_BYTES;
    copy_models(o, table, SYMBOL_BYTES, first_added);
    copy_models(o, section_of_type(o, SHT_SYMTAB_SHNDX), 4, first_added);
    section *names = names_of(o, table);
    text new_names = {0};
    for (size_t i = 0; i < o->symbol_count; i++) {
        const symbol *s = &o->symbols[i];
        const size_t at = table->start + i * SYMBOL_BYTES;
        /* The linker does not look for a weak symbol. */
        if (s->is_dropped || i >= first_added)
            put(o, at + ST_INFO, 1, (s->is_dropped ? STB_WEAK : STB_GLOBAL) << 4 | s->type);
        if (!s->suffix)
            continue;
        /* No other library can use the new name, and calls to a hidden one are direct. */
        if (s->is_global && s->section)
            put(o, at + ST_OTHER, 1, (get(o, at + ST_OTHER, 1) & ~3u) | STV_HIDDEN);
        put(o, at + ST_NAME, 4, names->bytes + new_names.length);
        text_printf(&new_names, "%s%s%c", s->name, s->suffix, 0);
    }
    lengthen(o, names, &new_names);
}

void edit_elf(object *o) {
    if (section_of_type(o, SHT_SYMTAB))
        edit_symbols(o, section_of_type(o, SHT_SYMTAB));
    EACH_SECTION (s, o) {
        if (s->is_cut && s->relocations)
            put(o, s->relocations + SH_SIZE, 8, 0);
        if (s->is_cut && s->role == SECTION_INITIALIZERS)
            put(o, s->header + SH_SIZE, 8, 0);
    }
}
