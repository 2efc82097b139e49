/* Chooses the names that a table's objects must not share, with each other or with the program. Each gets a suffix.

   They are those that are marked private, those that the linker would refuse or would mix up because two sources
   define them, and those that a PREFIX hides. A GPU keeps two sources' bodies apart, and the host's linker would not.
 */
#include "side.h"

bool is_glue(const symbol *y) {
    return y->is_global && !y->is_private && starts_with(y->name, "cuk__");
}

static bool may_rename(const symbol *y) {
    return y->is_global && y->section && !is_glue(y);
}

static bool registers_device_code(const char *name) {
    return starts_with_any(name, "__cudaRegister __hipRegister") && !strstr(name, "Binary");
}

/* A GPU's runtime knows a kernel or a device variable by a host address, so each object needs its own, even of a
   template whose host stubs are the same. */
static void mark_registered(const object *o) {
    EACH_SECTION (c, o)
        if (c->role == SECTION_CODE && refers_to(o, c, registers_device_code))
            EACH_REFERENCE (r, c)
                if (o->symbols[r->symbol].is_inline && o->symbols[r->symbol].section)
                    group_of(o, &o->symbols[r->symbol])->is_private = true;
}

/* Equal for two objects' copies of an inline function only if either can stand for the other. */
static uint64_t fingerprint(const object *o, const symbol *function) {
    section *group = group_of(o, function);
    uint64_t hash = 0;
    EACH_IN_GROUP (c, o, group) {
        if (c->role != SECTION_CODE)
            continue;
        hash = hash_bytes(hash, o->file.bytes + c->start, c->bytes);
        EACH_REFERENCE (r, c) {
            const symbol *y = &o->symbols[r->symbol];
            const section *target = &o->sections[y->section];
            hash = hash_bytes(hash, &r->addend, sizeof r->addend);
            if (y->section && group_of(o, y) == group)
                continue;
            if (y->is_global && !y->suffix && !group_of(o, y)->is_private)
                hash = hash_bytes(hash, WHOLE(y->name));
            else if (target->role == SECTION_CONSTANTS && !y->is_global && !target->references.count)
                hash = hash_bytes(hash, o->file.bytes + target->start, target->bytes);
            else
                hash += (uintptr_t)o;
        }
    }
    return hash;
}

/* The first object's copy of an inline function keeps its name, and so do the copies that are the same. A weak default
   is in no group, and a strong definition is meant to replace the others. */
static bool find_different_copies(const side *s, unit *u) {
    bool found = false;
    EACH_SYMBOL (y, &u->object) {
        section *group = group_of(&u->object, y);
        if (!y->is_global || !group->is_inline || !is_code(&u->object, y) || group->is_private)
            continue;
        const definition *first = find_definition(s, y->name);
        if (first->unit != u && !first->strong_count &&
            fingerprint(&u->object, y) != fingerprint(&first->unit->object, first->symbol))
            found = group->is_private = true;
    }
    return found;
}

/* With a PREFIX the program sees only C functions that are not kernels. The device link refers to nvcc's own names. */
static bool is_hidden_by_prefix(const side *s, const object *o, const symbol *y) {
    if (!is_code(o, y))
        return !starts_with(y->name, format("%slaunch_", s->prefix)) && !starts_with_any(y->name, "__fatbinwrap __nv");
    return y->is_inline || starts_with_any(y->name, "_Z ? __device_stub_") ||
           find_definition(s, format("cuk__%s_%s_KERNEL_%s", s->table, s->name, y->name));
}

static const char *private_suffix(const side *s, const unit *u) {
    return s->is_relocatable ? s->suffix : u->suffix;
}

/* MinGW's .refptr holds the address of a symbol that may be renamed. */
static void rename_by_name(const side *s, unit *u) {
    EACH_SYMBOL (y, &u->object) {
        if (!may_rename(y) || y->suffix)
            continue;
        const bool is_repeated = !y->is_inline && !s->is_relocatable && find_definition(s, y->name)->strong_count > 1;
        if (y->is_private || is_repeated || starts_with(y->name, ".refptr.")) {
            group_of(&u->object, y)->is_private |= y->is_inline && group_of(&u->object, y)->is_inline;
            y->suffix = private_suffix(s, u);
        }
    }
}

/* A group's names change together, or the linker would drop some of them with it. */
static void rename_groups(const side *s, unit *u) {
    object *o = &u->object;
    const char **suffix_of_group = allocate(o->section_count, sizeof(char *));
    EACH_SYMBOL (y, o) {
        if (!may_rename(y))
            continue;
        if (y->is_inline && group_of(o, y)->is_private)
            y->suffix = private_suffix(s, u);
        else if (!y->suffix && *s->prefix && is_hidden_by_prefix(s, o, y))
            y->suffix = s->suffix;
        if (y->suffix && group_of(o, y)->is_inline)
            suffix_of_group[group_of(o, y) - o->sections] = y->suffix;
    }
    EACH_SYMBOL (y, o)
        if (y->is_inline && !y->suffix && !is_glue(y))
            y->suffix = suffix_of_group[group_of(o, y) - o->sections];
}

/* A name that two sources define stands for neither in a third, which then fails to link. */
static const char *suffix_of_reference(const side *s, const symbol *y) {
    const definition *first = find_definition(s, y->name);
    if (!first || (first->strong_count > 1 && !s->is_relocatable) || first->symbol->is_device_only)
        return NULL;
    for (const definition *d = first; d; d = d->next)
        if (!d->symbol->suffix || d->symbol->suffix == s->suffix)
            return d->symbol->suffix;
    return first->symbol->suffix;
}

static void rename_references(const side *s, object *o) {
    EACH_SYMBOL (y, o) {
        const char *suffix = y->is_undefined && !y->is_dropped ? suffix_of_reference(s, y) : NULL;
        y->suffix = suffix && !(y->suffix && *y->suffix) ? suffix : y->suffix;
    }
    /* A weak external must have one default in the whole program. */
    EACH_SYMBOL (y, o)
        if (y->fallback && o->symbols[y->fallback - 1].suffix)
            y->suffix = o->symbols[y->fallback - 1].suffix;
}

void choose_renames(side *s) {
    EACH_UNIT (u, s)
        mark_registered(&u->object);
    EACH_UNIT (u, s)
        rename_by_name(s, u);
    EACH_UNIT (u, s)
        while (!s->is_relocatable && find_different_copies(s, u))
            continue;
    EACH_UNIT (u, s)
        rename_groups(s, u);
    EACH_UNIT (u, s)
        rename_references(s, &u->object);
}
