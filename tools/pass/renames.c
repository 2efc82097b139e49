#include "renames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_code(const object *o, const symbol *y) {
    return o->sections[y->section].role == SECTION_CODE;
}

static bool is_device_mark(const symbol *y) {
    return starts_with(y->name, "cuk__device_function_") || starts_with(y->name, "cuk__device_variable_");
}

static bool is_home(const symbol *y) {
    return starts_with(y->name, "cuk__home_");
}

/* What the glue defines for the table's C file. */
static bool is_glue(const symbol *y) {
    return y->is_global && starts_with(y->name, "cuk__") && !is_device_mark(y) && !is_home(y);
}

static bool defines(const side *s, const char *first, const char *second, const char *third) {
    text name = {0};
    text_printf(&name, "%s%s%s", first, second, third);
    const bool found = find_definition(s, name.bytes);
    free(name.bytes);
    return found;
}

/* The source pass marks these. nvcc makes a stub of such a function that ends the program. */
static bool is_device_only(const table *t, const side *s, const object *o, const symbol *y) {
    return is_code(o, y) ? defines(&t->cpu, "cuk__device_function_", y->name, "")
                         : s == &t->cpu && defines(&t->cpu, "cuk__device_variable_", y->name, "");
}

static bool refers_to(const object *o, const section *c, bool (*is_wanted)(const char *)) {
    EACH_REFERENCE (r, c)
        if (is_wanted(o->symbols[r->symbol].name))
            return true;
    return false;
}

static bool registers_device_code(const char *name) {
    return (starts_with(name, "__cudaRegister") || starts_with(name, "__hipRegister")) && !strstr(name, "Binary");
}

/* The runtime knows a kernel or a device variable by a host address, so each object needs its own, even of a template
   whose host stubs are the same. */
static void find_registered(object *o) {
    EACH_SECTION (c, o)
        if (c->role == SECTION_CODE && refers_to(o, c, registers_device_code))
            EACH_REFERENCE (r, c)
                if (o->symbols[r->symbol].is_inline && o->symbols[r->symbol].section)
                    group_of(o, &o->symbols[r->symbol])->is_private = true;
}

static bool is_thread_index(const char *name) {
    return strstr(name, "threadIdx") || strstr(name, "blockIdx") || strstr(name, "cuk__wide_index");
}

/* Marks as reached what the rows and the source's own launches run. */
static void reach_kernels(side *s, unit *u) {
    EACH_SYMBOL (y, &u->object) {
        const bool is_entry = strstr(y->name, "cuk__cpu") && strstr(y->name, "entry");
        const bool is_unreached_code = is_code(&u->object, y) && !group_of(&u->object, y)->is_reached;
        if (y->section && (is_entry || (y->is_inline && is_unreached_code &&
                                        refers_to(&u->object, &u->object.sections[y->section], is_thread_index))))
            reach(s, u, y);
    }
}

/* Whether `u` launches kernels of `other` in their own source. */
static bool uses_home(const side *s, const unit *u, const unit *other) {
    EACH_SYMBOL (y, &u->object) {
        const definition *d = y->is_undefined && is_home(y) ? find_definition(s, y->name) : NULL;
        if (d && d->unit == other)
            return true;
    }
    return false;
}

/* A source has its own threadIdx, so a function in another would read the wrong one. Host code can come by such a
   function too, as a pointer to a kernel. */
static const definition *find_forbidden(const side *s, const unit *u, const section *from, const symbol *y) {
    const definition *d = y->is_undefined && !is_glue(y) ? find_definition(s, y->name) : NULL;
    if (d && is_home(y))
        return d->strong_count > 1 ? d : NULL;
    if (!d || !is_code(&d->unit->object, d->symbol) || from->role == SECTION_DEBUG)
        return NULL;
    const object *o = &d->unit->object;
    const bool is_wrong =
        (from->is_reached && from->role == SECTION_CODE) ||
        (refers_to(o, &o->sections[d->symbol->section], is_thread_index) && !uses_home(s, u, d->unit));
    return is_wrong ? d : NULL;
}

static bool refuse_calls_between_sources(const side *s, const unit *u) {
    EACH_SECTION (c, &u->object)
        EACH_REFERENCE (r, c) {
            const definition *d = find_forbidden(s, u, c, &u->object.symbols[r->symbol]);
            if (d) {
                fprintf(stderr,
                        "%s: error: it uses the device code %s, which is in %s. On the CPU that needs RELOCATABLE: add "
                        "it to cudakernels_add_library\n",
                        u->source, d->symbol->name + (is_home(d->symbol) ? strlen("cuk__home_") : 0), d->unit->source);
                return false;
            }
        }
    return true;
}

/* Equal for two objects' copies of an inline function only if either can stand for the other. */
static uint64_t fingerprint(const object *o, const symbol *function) {
    const section *group = group_of(o, function);
    uint64_t hash = 0;
    EACH_IN_GROUP (c, o, (section *)group) {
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
                hash = hash_bytes(hash, y->name, strlen(y->name));
            else if (target->role == SECTION_CONSTANTS && !y->is_global && !target->reference_count)
                hash = hash_bytes(hash, o->file.bytes + target->start, target->bytes);
            else
                hash += (uintptr_t)o;
        }
    }
    return hash;
}

/* The first object's copy of an inline function keeps its name, and so do the copies that are the same. */
static bool find_different_copies(const side *s, unit *u) {
    bool found = false;
    EACH_SYMBOL (y, &u->object) {
        section *group = group_of(&u->object, y);
        if (!y->is_global || !y->is_inline || !is_code(&u->object, y) || group->is_private)
            continue;
        const definition *first = find_definition(s, y->name);
        if (first->unit != u && fingerprint(&u->object, y) != fingerprint(&first->unit->object, first->symbol))
            found = group->is_private = true;
    }
    return found;
}

/* With a PREFIX the program sees only C functions that are not kernels. The device link refers to nvcc's own names. */
static bool is_hidden_by_prefix(const table *t, const side *s, const object *o, const symbol *y) {
    if (!is_code(o, y))
        return !(starts_with(y->name, t->prefix) && starts_with(y->name + strlen(t->prefix), "launch_")) &&
               !starts_with(y->name, "__fatbinwrap") && !starts_with(y->name, "__nv");
    text row = {0};
    text_printf(&row, "cuk__%s_%s", t->name, s->name);
    const bool is_row = defines(s, row.bytes, "_KERNEL_", y->name);
    free(row.bytes);
    return is_row || y->is_inline || starts_with(y->name, "_Z") || y->name[0] == '?' ||
           starts_with(y->name, "__device_stub_");
}

static const char *private_suffix(const side *s, const unit *u) {
    return s->is_relocatable ? s->suffix.bytes : u->suffix.bytes;
}

/* nvcc gives an unnamed namespace a name. MinGW's .refptr holds the address of a symbol that may be renamed. */
static void rename_by_name(const table *t, const side *s, unit *u) {
    object *o = &u->object;
    const bool is_copy = s == &t->cpu && t->gpu.count;
    EACH_SYMBOL (y, o) {
        if (!y->is_global || !y->section || is_glue(y))
            continue;
        const bool is_private =
            is_copy || is_home(y) || strstr(y->name, "_GLOBAL__N_") || starts_with(y->name, ".refptr.") ||
            (y->is_inline
                 ? is_code(o, y) && group_of(o, y)->is_reached
                 : is_device_only(t, s, o, y) || (!s->is_relocatable && find_definition(s, y->name)->strong_count > 1));
        if (is_private && y->is_inline && group_of(o, y)->is_inline)
            group_of(o, y)->is_private = true;
        if (is_private || is_device_mark(y))
            y->suffix = is_device_mark(y) ? u->suffix.bytes : private_suffix(s, u);
    }
}

/* A group's names change together, or the linker would drop some of them with it. */
static void rename_groups(const table *t, const side *s, unit *u) {
    object *o = &u->object;
    const char **suffix_of_group = allocate(o->section_count, sizeof(char *));
    EACH_SYMBOL (y, o) {
        if (!y->is_global || !y->section || is_glue(y))
            continue;
        if (y->is_inline && group_of(o, y)->is_private)
            y->suffix = private_suffix(s, u);
        else if (!y->suffix && t->prefix && is_hidden_by_prefix(t, s, o, y))
            y->suffix = s->suffix.bytes;
        if (y->suffix && group_of(o, y)->is_inline)
            suffix_of_group[group_of(o, y) - o->sections] = y->suffix;
    }
    EACH_SYMBOL (y, o)
        if (y->is_inline && !y->suffix && !is_glue(y))
            y->suffix = suffix_of_group[group_of(o, y) - o->sections];
    free((void *)suffix_of_group);
}

/* A name that two sources define stands for neither in a third, which then fails to link. */
static const char *suffix_of_reference(const table *t, const side *s, const symbol *y) {
    const definition *first = find_definition(s, y->name);
    if (!first || (first->strong_count > 1 && !s->is_relocatable))
        return NULL;
    const bool is_for_host = s == &t->gpu || !s->is_relocatable;
    if (is_for_host && is_code(&first->unit->object, first->symbol) &&
        is_device_only(t, s, &first->unit->object, first->symbol))
        return NULL;
    for (const definition *d = first; d; d = d->next)
        if (!d->symbol->suffix || d->symbol->suffix == s->suffix.bytes)
            return d->symbol->suffix;
    return first->symbol->suffix;
}

static void rename_references(const table *t, const side *s, object *o) {
    EACH_SYMBOL (y, o)
        if (y->is_undefined && !y->is_dropped)
            y->suffix = suffix_of_reference(t, s, y);
    /* A weak external must have one default in the whole program. */
    EACH_SYMBOL (y, o)
        if (y->fallback && o->symbols[y->fallback - 1].suffix)
            y->suffix = o->symbols[y->fallback - 1].suffix;
}

static void rename_side(const table *t, side *s) {
    EACH_UNIT (u, s)
        rename_by_name(t, s, u);
    EACH_UNIT (u, s)
        while (!s->is_relocatable && find_different_copies(s, u))
            continue;
    EACH_UNIT (u, s)
        rename_groups(t, s, u);
    EACH_UNIT (u, s)
        rename_references(t, s, &u->object);
}

bool choose_renames(table *t) {
    EACH_UNIT (u, &t->gpu)
        find_registered(&u->object);
    if (t->gpu.count) {
        /* The program runs the GPU compiler's copy of the host code, so the CPU's keeps only what its rows need. */
        EACH_UNIT (u, &t->cpu)
            EACH_SYMBOL (y, &u->object)
                if (is_glue(y) && y->section)
                    reach(&t->cpu, u, y);
        cut_unreached(&t->cpu);
    } else {
        EACH_UNIT (u, &t->cpu)
            reach_kernels(&t->cpu, u);
        EACH_UNIT (u, &t->cpu)
            if (!t->cpu.is_relocatable && !refuse_calls_between_sources(&t->cpu, u))
                return false;
    }
    rename_side(t, &t->gpu);
    rename_side(t, &t->cpu);
    return true;
}
