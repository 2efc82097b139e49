/* A source is compiled twice into one archive, and nvcc's object already defines each kernel's name, as a host stub. In
   a build for the CPU alone, each source has its own threadIdx, and so its own copy of what its kernels call. */
#include "cpu.h"

#include "lockstep.h"
#include "prune.h"

/* The source pass marks these. nvcc makes a stub of such a function that ends the program. Another source may have a
   host variable of the same name. */
static bool is_device_only(const side *cpu, const unit *u, const symbol *y) {
    const bool is_function = is_code(&u->object, y);
    const char *name = format("cuk__device_%s_%s", is_function ? "function" : "variable", y->name);
    const definition *mark = find_definition(cpu, name);
    while (mark && !is_function && mark->unit != u)
        mark = mark->next;
    return mark != NULL;
}

static void mark_device_names(const side *cpu, side *s) {
    EACH_UNIT (u, s) {
        EACH_SYMBOL (y, &u->object) {
            if (!y->is_global || !y->section)
                continue;
            /* MinGW makes the static handlers of cuk_cpu/arithmetic.hpp global. */
            if (starts_with_any(y->name, "cuk__device_function_ cuk__device_variable_ __ubsan_handle_ " UNDEFINED_MARK))
                y->suffix = u->suffix, y->is_private = true;
            else if (strstr(y->name, TWIN))
                y->is_private = true;
            else if (!y->is_inline && *y->name != '?' && !starts_with(y->name, "_Z") && is_device_only(cpu, u, y))
                y->is_private = true, y->is_device_only = is_code(&u->object, y) && (s != cpu || !s->is_relocatable);
        }
    }
}

/* The lockstep copy of a relocatable source asks for the same copy of all that it calls. Not everything has one. */
static void fall_back_to_plain_copies(side *cpu) {
    EACH_UNIT (u, cpu)
        EACH_SYMBOL (y, &u->object)
            if (y->is_undefined && strstr(y->name, LOCKSTEP_SUFFIX) && !find_definition(cpu, y->name))
                y->name = format("%.*s", (int)(strstr(y->name, LOCKSTEP_SUFFIX) - y->name), y->name), y->suffix = "";
}

static bool is_symbol_of(const char *mangled, const char *name) {
    return equal(mangled, name) || strstr(mangled, format("%zu%s", strlen(name), name)) ||
           (*mangled == '?' && strstr(mangled, format("%s@", name)));
}

/* The C library has what a source may declare again for the device. */
static void fault_at_undefined(side *cpu, unit *u, symbol *wanted) {
    if (!wanted->is_undefined || find_definition(cpu, wanted->name) ||
        is_one_of(wanted->name, "malloc free printf vprintf memcpy memset"))
        return;
    EACH_SYMBOL (mark, &u->object) {
        if (mark->section && starts_with(mark->name, UNDEFINED_MARK) &&
            is_symbol_of(wanted->name, mark->name + strlen(UNDEFINED_MARK))) {
            warn("cudakernels",
                 "kernels of the source %s that call `%s` will fault on the CPU back end, which has no definition of "
                 "it. If they need a GPU, list the source under GPU_SOURCES",
                 u->stem, mark->name + strlen(UNDEFINED_MARK));
            wanted->name = mark->name, wanted->suffix = mark->suffix;
            reach_from(cpu, u, mark);
            return;
        }
    }
}

/* The program runs the GPU compiler's copy of the host code, so the CPU's keeps only what its rows need. */
static void mark_beside_gpu(side *cpu) {
    EACH_UNIT (u, cpu)
        EACH_SYMBOL (y, &u->object)
            if (is_glue(y) && y->section)
                reach_from(cpu, u, y);
    EACH_UNIT (u, cpu)
        EACH_SECTION (c, &u->object)
            EACH_REFERENCE (r, c)
                if (c->is_reached && c->role != SECTION_DEBUG)
                    fault_at_undefined(cpu, u, &u->object.symbols[r->symbol]);
    cut_unreached(cpu);
    EACH_UNIT (u, cpu)
        EACH_SYMBOL (y, &u->object)
            y->is_private |= y->is_global && y->section && !is_glue(y);
}

static bool is_thread_index(const char *name) {
    return strstr(name, "threadIdx") || strstr(name, "blockIdx") || strstr(name, "cuk__wide_index");
}

/* Marks as reached what the kernels run. */
static void reach_kernels(side *s, unit *u) {
    EACH_SYMBOL (y, &u->object) {
        const bool is_entry = strstr(y->name, "cuk__cpu") && strstr(y->name, "entry");
        const bool is_unreached_code = is_code(&u->object, y) && !group_of(&u->object, y)->is_reached;
        if (y->section && (is_entry || (y->is_inline && is_unreached_code &&
                                        refers_to(&u->object, &u->object.sections[y->section], is_thread_index))))
            reach_from(s, u, y);
    }
}

/* A function in another source would read the wrong threadIdx. */
static void refuse_calls_between_sources(const side *s, const unit *u) {
    EACH_SECTION (c, &u->object)
        EACH_REFERENCE (r, c) {
            const symbol *y = &u->object.symbols[r->symbol];
            const definition *d = y->is_undefined && !is_glue(y) ? find_definition(s, y->name) : NULL;
            if (d && c->is_reached && c->role == SECTION_CODE && is_code(&d->unit->object, d->symbol))
                fail("cudakernels",
                     "the source %s uses the device code %s, which is in the source %s. On the CPU that needs "
                     "RELOCATABLE: add it to cudakernels_add_library",
                     u->stem, d->symbol->name, d->unit->stem);
        }
}

static void mark_alone(side *cpu) {
    EACH_UNIT (u, cpu)
        reach_kernels(cpu, u);
    EACH_UNIT (u, cpu) {
        if (!cpu->is_relocatable)
            refuse_calls_between_sources(cpu, u);
        EACH_SYMBOL (y, &u->object)
            y->is_private |= y->is_global && y->is_inline && !is_glue(y) && is_code(&u->object, y) &&
                             group_of(&u->object, y)->is_reached;
    }
}

void mark_cpu_objects(side *gpu, side *cpu) {
    mark_device_names(cpu, gpu);
    mark_device_names(cpu, cpu);
    fall_back_to_plain_copies(cpu);
    (gpu->units.count ? mark_beside_gpu : mark_alone)(cpu);
}
