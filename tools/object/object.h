/* An ELF or COFF object, as far as it takes to rename its symbols and to cut its sections off. */
#ifndef CUK_TOOLS_OBJECT_H
#define CUK_TOOLS_OBJECT_H

#include "../base/files.h"
#include "../base/names.h"

#include <limits.h>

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
    size_t at; /* in an ELF file, where the symbol's index is */
} reference;

typedef struct section {
    section_role role;
    size_t header, start, bytes; /* in the file */
    LIST(reference) references;
    size_t relocations; /* in the file: ELF's header for them, or COFF's record of this section */

    /* The linker keeps or drops a group of sections together. One that is in none is its own leader. */
    size_t leader, next_in_group;
    bool is_inline; /* other objects may have the same group */

    bool is_reached, is_cut;
    bool is_private; /* in a leader: the group is for this object alone */
} section;

typedef struct symbol {
    const char *name;
    size_t section;  /* 0 unless it is defined in one */
    uint64_t offset; /* in the section */
    size_t fallback; /* of a COFF weak external: its default's index, plus 1 */
    bool is_global, is_undefined;
    bool is_inline; /* other objects may define it too */
    unsigned type;  /* ELF's */
    size_t model;   /* of one that we add: the index of the symbol that it is a second name for, or 0 */

    bool is_private;     /* it is to be renamed */
    bool is_device_only; /* and host code in other sources is not to reach it */
    const char *suffix;  /* to be added to its name; or null */
    bool is_dropped;     /* undefined, and no longer needed */
} symbol;

typedef struct object {
    const char *path;
    text file;
    bool is_coff, is_wide, is_big_endian; /* wide: COFF's bigobj */
    section *sections;                    /* counted from 1 */
    symbol *symbols;
    size_t section_count, symbol_count;
    size_t symbol_table, string_table; /* in a COFF file */
} object;

#define EACH_SYMBOL(y, o) for (symbol *y = (o)->symbols; y && y < (o)->symbols + (o)->symbol_count; y++)
#define EACH_SECTION(c, o) for (section *c = (o)->sections + 1; c < (o)->sections + (o)->section_count; c++)
#define EACH_IN_GROUP(c, o, head) for (section *c = (head); c != (o)->sections; c = &(o)->sections[c->next_in_group])
#define EACH_REFERENCE(r, c) EACH (reference, r, (c)->references)

/* Fails unless `content` is an object. `path` is for messages. */
object read_object(const char *path, text content);

/* Applies every suffix, is_dropped and is_cut to `file`. */
void edit_object(object *o);

/* For ELF alone. Adds a global symbol: a second name for the symbol `model`, or undefined if that is 0. Returns its
   index. The other symbols may move. */
size_t add_symbol(object *o, const char *name, unsigned type, size_t model);
void redirect(object *o, reference *r, size_t symbol_index);

/* The leader of the group that defines the symbol. */
static inline section *group_of(const object *o, const symbol *defined) {
    return &o->sections[o->sections[defined->section].leader];
}

static inline bool is_code(const object *o, const symbol *y) {
    return o->sections[y->section].role == SECTION_CODE;
}

bool refers_to(const object *o, const section *c, bool (*is_wanted)(const char *name));

/* What follows is for the two formats' own files. They fail unless the file is sound, and holds the range. */
void require_sound(const object *o, bool is_sound);
void require_range(const object *o, uint64_t at, uint64_t count, size_t item_bytes);
uint64_t get(const object *o, uint64_t at, size_t bytes);
void put(object *o, uint64_t at, size_t bytes, uint64_t value);
/* A copy of the string there, which ends at a zero or after `most` bytes. */
char *get_string(const object *o, uint64_t at, int most);
void add_reference(object *o, section *from, reference added);
void join_group(object *o, uint64_t member, uint64_t leader);

void read_elf(object *o);
void edit_elf(object *o);
void read_coff(object *o);
void edit_coff(object *o);

#endif
