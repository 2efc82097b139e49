#include "side.h"

/* An edited object ends with this, and has its original beside it, since another source's change may call for other
   edits. */
static const char edited_mark[] = "cuk__edited";

static const char *original_of(const char *path) {
    return format("%s.original", path);
}

void add_unit(side *s, const char *stem, const char *path) {
    const text content = read_file(path);
    const bool was_edited =
        content.length > sizeof edited_mark &&
        !memcmp(content.bytes + content.length - sizeof edited_mark, edited_mark, sizeof edited_mark);
    (void)APPEND(s->units, (unit){stem, read_object(path, was_edited ? read_file(original_of(path)) : content),
                                  format("%s.%s", s->suffix, stem), was_edited});
}

void write_side(side *s) {
    EACH_UNIT (u, s) {
        text original = {0};
        text_append(&original, u->object.file.bytes, u->object.file.length);
        edit_object(&u->object);
        const bool is_edited = original.length != u->object.file.length ||
                               memcmp(original.bytes, u->object.file.bytes, original.length) != 0;
        if (is_edited && !u->was_edited)
            write_file(original_of(u->object.path), &original);
        text_append(&u->object.file, edited_mark, is_edited ? sizeof edited_mark : 0);
        if (is_edited || u->was_edited)
            write_with_time_of(u->object.path, &u->object.file, u->object.path);
    }
}

void index_definitions(side *s) {
    /* Backwards, so that each list starts with the first object. */
    for (size_t i = s->units.count; i-- > 0;)
        EACH_SYMBOL (y, &s->units.items[i].object) {
            if (!y->is_global || !y->section)
                continue;
            const definition **first = place_value(&s->definitions, WHOLE(y->name), sizeof(void *));
            definition *added = allocate(1, sizeof *added);
            *added = (definition){&s->units.items[i], y, *first, (*first ? (*first)->strong_count : 0) + !y->is_inline};
            *first = added;
        }
}

const definition *find_definition(const side *s, const char *name) {
    const definition **first = find_name(&s->definitions, WHOLE(name));
    return first ? *first : NULL;
}

typedef struct visit {
    unit *unit;
    section *group;
} visit;

typedef LIST(visit) waiting;

static void visit_group(waiting *list, unit *u, const symbol *defined) {
    section *group = group_of(&u->object, defined);
    if (!defined->section || group->is_reached)
        return;
    EACH_IN_GROUP (member, &u->object, group)
        member->is_reached = true;
    (void)APPEND(*list, (visit){u, group});
}

/* In a relocatable table, the linker may choose any object's copy of a name that they share. */
static void visit_everywhere(waiting *list, const side *s, unit *u, const symbol *target) {
    const bool is_new = !target->section || !group_of(&u->object, target)->is_reached;
    visit_group(list, u, target);
    if (target->is_global && is_new && (s->is_relocatable || target->is_undefined))
        for (const definition *d = find_definition(s, target->name); d; d = d->next)
            visit_group(list, d->unit, d->symbol);
}

void reach_from(side *s, unit *u, const symbol *from) {
    waiting list = {0};
    visit_everywhere(&list, s, u, from);
    while (list.count) {
        const visit next = list.items[--list.count];
        const object *o = &next.unit->object;
        EACH_IN_GROUP (member, o, next.group)
            if (member->role != SECTION_DEBUG && member->role != SECTION_INITIALIZERS)
                EACH_REFERENCE (r, member)
                    visit_everywhere(&list, s, next.unit, &o->symbols[r->symbol]);
    }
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
                    reach_from(s, u, &o->symbols[r->symbol]);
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
