/* An ELF or COFF object, as far as it takes to rename its symbols and to cut its sections off. */
#ifndef CUK_TOOLS_OBJECT_H
#define CUK_TOOLS_OBJECT_H

#include "../common/text.h"

#include <stdint.h>

typedef enum section_role {
    SECTION_OTHER, /* such as unwinding tables */
    SECTION_CODE,
    SECTION_DATA,
    SECTION_CONSTANTS,
    SECTION_INITIALIZERS,      /* the list of a source's static constructors or destructors */
    SECTION_TOOL_INITIALIZERS, /* a sanitizer's or a profiler's */
    SECTION_DEBUG
} section_role;

typedef struct reference {
    size_t symbol;
    uint64_t addend;
} reference;

typedef struct section {
    section_role role;
    size_t header, start, bytes; /* in the file */
    reference *references;
    size_t reference_count;
    size_t relocations; /* in the file: ELF's header for them, or COFF's record of this section */

    /* The linker keeps or drops a group of sections together. One that is in none is its own leader. */
    size_t leader, next_in_group;
    bool is_inline; /* other objects may have the same group */

    bool is_reached, is_cut;
    bool is_private; /* in a leader: the group is for this object alone */
} section;

typedef struct symbol {
    char *name;
    size_t section;  /* 0 unless it is defined in one */
    uint64_t offset; /* in the section */
    size_t fallback; /* of a COFF weak external: its default's index, plus 1 */
    bool is_global, is_undefined;
    bool is_inline; /* other objects may define it too */

    const char *suffix; /* to be added to its name; or null */
    bool is_dropped;    /* undefined, and no longer needed */
} symbol;

typedef struct object {
    text file;
    bool is_coff, is_wide, is_big_endian; /* wide: 64-bit ELF, or COFF's bigobj */
    bool is_damaged;                      /* something pointed outside the file */
    section *sections;                    /* counted from 1 */
    symbol *symbols;
    size_t section_count, symbol_count;
    size_t symbol_table, string_table; /* in the file: COFF's tables, or ELF's headers for them */
} object;

/* Each prints why it failed, and returns false. Writing applies every suffix, is_dropped and is_cut. */
bool read_object(const char *path, object *o);
bool write_object(const char *path, object *o);
void free_object(object *o);

/* What follows is for the two formats' own files. Out of the file's range, these set is_damaged. */
uint64_t get(object *o, uint64_t at, size_t bytes);
void put(object *o, uint64_t at, size_t bytes, uint64_t value);
bool holds(object *o, uint64_t at, uint64_t count, size_t item_bytes);
/* A copy of the string there, which ends at a zero or after `most` bytes. */
char *get_string(object *o, uint64_t at, size_t most);
void add_reference(object *o, section *from, uint64_t symbol_index, uint64_t addend);
void join_group(object *o, uint64_t member, uint64_t leader);

static inline bool starts_with(const char *string, const char *prefix) {
    while (*prefix && *string == *prefix)
        string++, prefix++;
    return !*prefix;
}

void read_elf(object *o);
void edit_elf(object *o);
void read_coff(object *o);
void edit_coff(object *o);

#endif
