/* The names are those of Microsoft's "PE Format", without IMAGE_. A bigobj file has a longer header, and its symbols
   have 32-bit section numbers. */
#include "object.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECTION_BYTES = 40, RELOCATION_BYTES = 10, SHORT_NAME = 8 };
enum { SIZE_OF_RAW_DATA = 16, POINTER_TO_RAW_DATA = 20, POINTER_TO_RELOCATIONS = 24, NUMBER_OF_RELOCATIONS = 32 };
enum { CHARACTERISTICS = 36, SCN_CNT_CODE = 0x20, SCN_LNK_COMDAT = 0x1000, SCN_LNK_NRELOC_OVFL = 0x1000000 };
enum { SYM_CLASS_EXTERNAL = 2, SYM_CLASS_STATIC = 3, SYM_CLASS_WEAK_EXTERNAL = 105 };
enum { COMDAT_SELECT_NODUPLICATES = 1, COMDAT_SELECT_ASSOCIATIVE = 5 };

static size_t symbol_bytes(const object *o) {
    return o->is_wide ? 20 : 18;
}

static size_t symbol_at(const object *o, size_t index) {
    return o->symbol_table + index * symbol_bytes(o);
}

/* A symbol ends with its storage class and its number of auxiliary records. */
static size_t class_at(const object *o, size_t index) {
    return symbol_at(o, index + 1) - 2;
}

static char *section_name(object *o, const section *s) {
    char *name = get_string(o, s->header, SHORT_NAME);
    if (name[0] != '/')
        return name;
    return get_string(o, o->string_table + strtoul(name + 1, NULL, 10), INT_MAX);
}

/* The C runtime runs .CRT$XCA to .CRT$XCZ in order, and a source's constructors start at C. */
static section_role role_of(const char *name, uint64_t flags) {
    if (flags & SCN_CNT_CODE)
        return SECTION_CODE;
    if (starts_with(name, ".debug"))
        return SECTION_DEBUG;
    if ((starts_with(name, ".CRT$XC") && name[7] >= 'C') || starts_with_any(name, ".CRT$XDU .ctors"))
        return SECTION_INITIALIZERS;
    if (starts_with(name, ".CRT$"))
        return SECTION_TOOL_INITIALIZERS;
    if (starts_with(name, ".rdata"))
        return SECTION_CONSTANTS;
    return starts_with_any(name, ".data .bss .tls") ? SECTION_DATA : SECTION_OTHER;
}

static void read_section(object *o, section *s) {
    const uint64_t flags = get(o, s->header + CHARACTERISTICS, 4);
    s->role = role_of(section_name(o, s), flags);
    s->start = (size_t)get(o, s->header + POINTER_TO_RAW_DATA, 4);
    s->bytes = s->start ? (size_t)get(o, s->header + SIZE_OF_RAW_DATA, 4) : 0;
    require_range(o, s->start, s->bytes, 1);

    const uint64_t list = get(o, s->header + POINTER_TO_RELOCATIONS, 4);
    const bool overflows = flags & SCN_LNK_NRELOC_OVFL;
    const uint64_t count = overflows ? get(o, list, 4) : get(o, s->header + NUMBER_OF_RELOCATIONS, 2);
    for (uint64_t i = overflows; i < count; i++)
        add_reference(o, s, (reference){.symbol = (size_t)get(o, list + i * RELOCATION_BYTES + 4, 4)});
}

/* A section's own symbol comes first, with a record that says how the linker chooses among its copies. */
static void read_section_record(object *o, size_t number, size_t record) {
    section *s = &o->sections[number];
    s->relocations = record;
    if (!(get(o, s->header + CHARACTERISTICS, 4) & SCN_LNK_COMDAT))
        return;
    const uint64_t selection = get(o, record + 14, 1);
    if (selection == COMDAT_SELECT_ASSOCIATIVE)
        join_group(o, number, get(o, record + 12, 2) | (o->is_wide ? get(o, record + 16, 2) << 16 : 0));
    else
        s->is_inline = selection != COMDAT_SELECT_NODUPLICATES;
}

static void read_symbol(object *o, size_t index) {
    symbol *s = &o->symbols[index];
    const size_t at = symbol_at(o, index), record = symbol_at(o, index + 1);
    const uint64_t number = get(o, at + 12, o->is_wide ? 4 : 2), storage = get(o, class_at(o, index), 1);
    const bool has_record = get(o, class_at(o, index) + 1, 1);
    s->name =
        get(o, at, 4) ? get_string(o, at, SHORT_NAME) : get_string(o, o->string_table + get(o, at + 4, 4), INT_MAX);
    s->section = number < o->section_count ? (size_t)number : 0;
    s->offset = get(o, at + 8, 4);
    s->is_global = storage == SYM_CLASS_EXTERNAL || storage == SYM_CLASS_WEAK_EXTERNAL;
    s->is_undefined = storage == SYM_CLASS_EXTERNAL && !number && !s->offset;
    if (storage == SYM_CLASS_WEAK_EXTERNAL && get(o, record, 4) < o->symbol_count)
        s->fallback = (size_t)get(o, record, 4) + 1;
    if (storage == SYM_CLASS_STATIC && has_record && s->section && !o->sections[s->section].relocations)
        read_section_record(o, s->section, record);
}

static void read_symbols(object *o) {
    for (size_t i = 0, records = 0; i < o->symbol_count; i++) {
        if (records) {
            o->symbols[i].name = "";
            records--;
        } else {
            read_symbol(o, i);
            records = (size_t)get(o, class_at(o, i) + 1, 1);
        }
    }
    for (symbol *s = o->symbols; s < o->symbols + o->symbol_count; s++) {
        if (s->fallback)
            s->section = o->symbols[s->fallback - 1].section;
        s->is_inline = s->is_global && (s->fallback || o->sections[o->sections[s->section].leader].is_inline);
    }
}

void read_coff(object *o) {
    /* cl.exe's /GL makes a file that starts like bigobj, with another class id. */
    o->is_wide = get(o, 0, 4) == 0xffff0000;
    require_sound(o, o->is_wide ? get(o, 12, 4) == 0xd1baa1c7 : get(o, 16, 2) == 0);
    const size_t headers = o->is_wide ? 56 : 20;
    const uint64_t sections = o->is_wide ? get(o, 44, 4) : get(o, 2, 2), symbols = get(o, o->is_wide ? 52 : 12, 4);
    o->symbol_table = (size_t)get(o, o->is_wide ? 48 : 8, 4);
    require_range(o, headers, sections, SECTION_BYTES);
    require_range(o, o->symbol_table, symbols, symbol_bytes(o));
    o->section_count = (size_t)sections + 1;
    o->symbol_count = (size_t)symbols;
    o->sections = allocate(o->section_count, sizeof *o->sections);
    o->symbols = allocate(o->symbol_count, sizeof *o->symbols);
    o->string_table = symbol_at(o, o->symbol_count);
    require_range(o, o->string_table, get(o, o->string_table, 4), 1);
    for (size_t i = 1; i < o->section_count; i++) {
        o->sections[i] = (section){.header = headers + (i - 1) * SECTION_BYTES, .leader = i};
        read_section(o, &o->sections[i]);
    }
    read_symbols(o);
}

/* The string table ends the file. Returns the name's offset in it. */
static size_t add_string(object *o, const char *name, const char *suffix) {
    const size_t offset = o->file.length - o->string_table;
    text_printf(&o->file, "%s%s%c", name, suffix, 0);
    put(o, o->string_table, 4, o->file.length - o->string_table);
    return offset;
}

static void rename_symbol(object *o, size_t at, size_t offset) {
    put(o, at, 4, 0);
    put(o, at + 4, 4, offset);
}

/* GNU ld tells inline definitions apart by their sections' names, as in .text$NAME or .pdata$unlikely$NAME. */
static void rename_sections(object *o, const name_map *renamed) {
    for (section *s = o->sections + 1; s < o->sections + o->section_count; s++) {
        char *name = section_name(o, s);
        size_t found = 0;
        for (const char *end = strchr(name, '$'); end && !found && s->is_inline; end = strchr(end + 1, '$'))
            found = find_number(renamed, end + 1, strlen(end + 1));
        /* cl.exe's .text$mn is no such name. */
        if (found && strlen(name) > SHORT_NAME) {
            const size_t offset = add_string(o, name, o->symbols[found - 1].suffix);
            char field[32] = {0};
            if (snprintf(field, sizeof field, "/%zu", offset) > SHORT_NAME)
                fail(o->path, "its names are too long for its format. Split its source");
            memcpy(o->file.bytes + s->header, field, SHORT_NAME);
            rename_symbol(o, s->relocations - symbol_bytes(o), offset);
        }
    }
}

/* Microsoft's C runtime skips a null initializer, and MinGW's would stop at one. */
static void cut_section(object *o, const section *s) {
    put(o, s->header + POINTER_TO_RELOCATIONS, 4, 0);
    put(o, s->header + NUMBER_OF_RELOCATIONS, 2, 0);
    put(o, s->header + CHARACTERISTICS, 4, get(o, s->header + CHARACTERISTICS, 4) & ~(uint64_t)SCN_LNK_NRELOC_OVFL);
    if (s->relocations)
        put(o, s->relocations + 4, 2, 0);
    if (s->role == SECTION_INITIALIZERS)
        memset(o->file.bytes + s->start, 0, s->bytes);
    if (starts_with(o->file.bytes + s->header, ".ctors"))
        put(o, s->header + SIZE_OF_RAW_DATA, 4, 0);
}

/* Blanks each /EXPORT:NAME and /INCLUDE:NAME that would ask the linker for a name that is gone. */
static void drop_directives(object *o, const section *s, const name_map *renamed) {
    char *end = o->file.bytes + s->start + s->bytes;
    for (char *word = o->file.bytes + s->start, *next; word < end; word = next + 1) {
        next = memchr(word, ' ', (size_t)(end - word));
        next = next ? next : end;
        if (!starts_with_any(word, "/EXPORT: -export: /INCLUDE: /include:"))
            continue;
        const char *name = strchr(word, ':') + 1;
        name += *name == '"';
        const size_t length = strcspn(name, "\", ");
        if (name < next && find_number(renamed, name, name + length < next ? length : (size_t)(next - name)))
            memset(word, ' ', (size_t)(next - word));
    }
}

void edit_coff(object *o) {
    name_map renamed = {0};
    o->file.length = o->string_table + (size_t)get(o, o->string_table, 4);
    for (size_t i = 0; i < o->symbol_count; i++) {
        const symbol *s = &o->symbols[i];
        if (s->is_dropped) { /* to a static symbol with an absolute value */
            put(o, symbol_at(o, i) + 12, o->is_wide ? 4 : 2, UINT64_MAX);
            put(o, class_at(o, i), 1, SYM_CLASS_STATIC);
        } else if (s->suffix) {
            rename_symbol(o, symbol_at(o, i), add_string(o, s->name, s->suffix));
            *place_number(&renamed, s->name, strlen(s->name)) = i + 1;
        }
    }
    rename_sections(o, &renamed);
    for (section *s = o->sections + 1; s < o->sections + o->section_count; s++) {
        if (s->is_cut)
            cut_section(o, s);
        if (!memcmp(o->file.bytes + s->header, ".drectve", SHORT_NAME))
            drop_directives(o, s, &renamed);
    }
}
