#include "side.h"

#include <stdlib.h>
#include <string.h>

static void index_definitions(side *s) {
    size_t count = 0;
    EACH_UNIT (u, s)
        count += u->object.symbol_count;
    s->definitions = allocate(count, sizeof *s->definitions);
    /* Backwards, so that each list starts with the first object. */
    for (size_t i = s->count; i-- > 0;)
        EACH_SYMBOL (y, &s->units[i].object) {
            if (!y->is_global || !y->section)
                continue;
            const definition *later = find_definition(s, y->name);
            *place_number(&s->first_definition, y->name, strlen(y->name)) = count--;
            s->definitions[count] =
                (definition){&s->units[i], y, later, (later ? later->strong_count : 0) + !y->is_inline};
        }
}

bool read_side(side *s) {
    EACH_UNIT (u, s)
        if (!read_object(u->input, &u->object))
            return false;
    index_definitions(s);
    return true;
}

void free_side(side *s) {
    EACH_UNIT (u, s) {
        free_object(&u->object);
        free(u->suffix.bytes);
    }
    free(s->units);
    free(s->suffix.bytes);
    free(s->definitions);
    free_names(&s->first_definition);
}

const definition *find_definition(const side *s, const char *name) {
    const size_t number = find_number(&s->first_definition, name, strlen(name));
    return number ? &s->definitions[number - 1] : NULL;
}

typedef struct waiting {
    struct visit {
        unit *unit;
        section *group;
    } * visits;
    size_t count, most;
} waiting;

static void visit(waiting *list, unit *u, const symbol *defined) {
    section *group = group_of(&u->object, defined);
    if (!defined->section || group->is_reached)
        return;
    EACH_IN_GROUP (member, &u->object, group)
        member->is_reached = true;
    if (list->count == list->most)
        list->visits = grow(list->visits, list->most++, sizeof *list->visits);
    list->visits[list->count++] = (struct visit){u, group};
}

/* In a relocatable table, the linker may choose any object's copy of a name that they share. */
static void visit_everywhere(waiting *list, const side *s, unit *u, const symbol *target) {
    const bool is_new = !target->section || !group_of(&u->object, target)->is_reached;
    visit(list, u, target);
    if (target->is_global && is_new && (s->is_relocatable || target->is_undefined))
        for (const definition *d = find_definition(s, target->name); d; d = d->next)
            visit(list, d->unit, d->symbol);
}

void reach(side *s, unit *u, const symbol *from) {
    waiting list = {0};
    visit_everywhere(&list, s, u, from);
    while (list.count) {
        const struct visit next = list.visits[--list.count];
        const object *o = &next.unit->object;
        EACH_IN_GROUP (member, o, next.group)
            if (member->role != SECTION_DEBUG && member->role != SECTION_INITIALIZERS)
                EACH_REFERENCE (r, member)
                    visit_everywhere(&list, s, next.unit, &o->symbols[r->symbol]);
    }
    free(list.visits);
}

static bool can_be_cut(const section *c) {
    return c->role == SECTION_CODE || c->role == SECTION_DATA || c->role == SECTION_CONSTANTS;
}

/* Unwinding tables list every function, so they keep data alone. */
static void reach_from_tables(side *s, unit *u) {
    const object *o = &u->object;
    EACH_SECTION (c, o) {
        const bool is_table = c->role == SECTION_OTHER && c == &o->sections[c->leader];
        if (is_table || c->role == SECTION_TOOL_INITIALIZERS)
            EACH_REFERENCE (r, c)
                if (!is_table || o->sections[o->symbols[r->symbol].section].role != SECTION_CODE)
                    reach(s, u, &o->symbols[r->symbol]);
    }
}

static void cut_object(object *o) {
    EACH_SECTION (c, o) {
        c->is_cut = c->role == SECTION_INITIALIZERS || (can_be_cut(c) && !c->is_reached);
        if (c->is_cut)
            EACH_REFERENCE (r, c)
                o->symbols[r->symbol].is_dropped = o->symbols[r->symbol].is_undefined;
    }
    EACH_SECTION (c, o)
        if (!c->is_cut)
            EACH_REFERENCE (r, c)
                o->symbols[r->symbol].is_dropped = false;
    EACH_SYMBOL (y, o)
        if (y->fallback)
            o->symbols[y->fallback - 1].is_dropped = false;
}

void cut_unreached(side *s) {
    EACH_UNIT (u, s)
        reach_from_tables(s, u);
    EACH_UNIT (u, s)
        cut_object(&u->object);
}
