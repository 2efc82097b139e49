/* The objects of one table for one side, gpu or cpu, and what refers to what among them. */
#ifndef CUK_TOOLS_SIDE_H
#define CUK_TOOLS_SIDE_H

#include "object.h"

typedef struct unit {
    const char *stem;
    object object;
    const char *suffix; /* for the names that are this object's alone */
    bool was_edited;
} unit;

/* All that define one global name. */
typedef struct definition {
    unit *unit;
    symbol *symbol;
    const struct definition *next; /* in a later object */
    size_t strong_count;           /* in the first: how many are not inline */
} definition;

typedef struct side {
    const char *name, *table, *prefix; /* the table's C name; its PREFIX, or "" */
    bool is_relocatable;
    LIST(unit) units;
    const char *suffix; /* for the names that are this table's alone */
    name_map definitions;
} side;

#define EACH_UNIT(u, s) EACH (unit, u, (s)->units)

/* Reads the object as its compiler wrote it. */
void add_unit(side *s, const char *stem, const char *path);

/* After the last unit. */
void index_definitions(side *s);
const definition *find_definition(const side *s, const char *name);

/* What the glue defines for the table's C file. */
bool is_glue(const symbol *y);

/* Gives a suffix to each name that an object must keep to itself or to its table. */
void choose_renames(side *s);

/* Applies the edits in place. An object that needs none stays as its compiler wrote it. */
void write_side(side *s);

/* Sets is_reached in the symbol's group, and in all that it refers to. */
void reach_from(side *s, unit *u, const symbol *from);

/* Cuts off the initializers, and the code and data that are not reached, with the undefined symbols that only they
   need. */
void cut_unreached(side *s);

#endif
