/* The objects of one table for one side, gpu or cpu, and what refers to what among them. */
#ifndef CUK_TOOLS_SIDE_H
#define CUK_TOOLS_SIDE_H

#include "../common/names.h"
#include "object.h"

typedef struct unit {
    const char *source, *input, *output;
    object object;
    text suffix; /* for the names that are this object's alone */
} unit;

/* All that define one global name. */
typedef struct definition {
    unit *unit;
    symbol *symbol;
    const struct definition *next; /* in a later object */
    size_t strong_count;           /* in the first: how many are not inline */
} definition;

typedef struct side {
    const char *name;
    bool is_relocatable;
    unit *units;
    size_t count;
    text suffix; /* for the names that are this table's alone */
    definition *definitions;
    name_map first_definition;
} side;

#define EACH_UNIT(u, s) for (unit *u = (s)->units; u < (s)->units + (s)->count; u++)
#define EACH_SYMBOL(y, o) for (symbol *y = (o)->symbols; y && y < (o)->symbols + (o)->symbol_count; y++)
#define EACH_SECTION(c, o) for (section *c = (o)->sections + 1; c < (o)->sections + (o)->section_count; c++)
#define EACH_IN_GROUP(c, o, head) for (section *c = (head); c != (o)->sections; c = &(o)->sections[c->next_in_group])
#define EACH_REFERENCE(r, c) \
    for (const reference *r = (c)->references; r && r < (c)->references + (c)->reference_count; r++)

/* Prints why it failed, and returns false. */
bool read_side(side *s);
void free_side(side *s);

const definition *find_definition(const side *s, const char *name);

/* The leader of the group that defines the symbol. */
static inline section *group_of(const object *o, const symbol *defined) {
    return &o->sections[o->sections[defined->section].leader];
}

/* Sets is_reached in the symbol's group, and in all that it refers to. */
void reach(side *s, unit *u, const symbol *from);

/* Cuts off the initializers, and the code and data that are not reached, with the undefined symbols that only they
   need. */
void cut_unreached(side *s);

#endif
