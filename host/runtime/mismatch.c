#include "runtime/mismatch.h"

#include "base/settings.h"
#include "runtime/signature.h"
#include "runtime/views.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef enum severity { NONE, MAY_BE_HARMLESS, CORRUPTS } severity;

/* The worst that has been found, and the first of those. */
typedef struct verdict {
    severity severity;
    unsigned index; /* of the parameter */
    char text[CUK__MESSAGE_SIZE / 2];
} verdict;

/* One file's view of one parameter, as it is being compared. */
typedef struct comparison {
    const cuk__row *row;
    const cuk__view *view;
    unsigned index;
    bool whole_only; /* compare just the size and the alignment of what is passed */
    verdict found;
} comparison;

/* A part of a parameter, in the source. */
typedef struct part {
    const cuk__anatomy *anatomy; /* null if the source has no such part */
    size_t offset;
    bool indirect; /* behind a pointer, where the kernel may never look, or only at bytes */
} part;

static const char *const nature_names[] = {
    "of another type", "a signed integer", "an unsigned integer", "an integer", "floating-point", "a long double",
    "a __half",        "a bfloat16",       "a pointer",           "an array",   "a struct"};

static void note(verdict *v, severity level, unsigned index, const char *format, ...) CUK__PRINTF(4);
static void note(verdict *v, severity level, unsigned index, const char *format, ...) {
    if (level <= v->severity)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->text, sizeof v->text, format, arguments);
    va_end(arguments);
    v->severity = level;
    v->index = index;
}

static bool is_integer(uint32_t nature) {
    return nature == CUK__SIGNED || nature == CUK__UNSIGNED || nature == CUK__INTEGER;
}

static bool is_floating(uint32_t nature) {
    return nature == CUK__FLOATING || nature == CUK__LONG_DOUBLE;
}

static bool is_narrow(uint32_t nature) {
    return nature == CUK__HALF || nature == CUK__BFLOAT16;
}

/* For two types of one size. C often holds a __half in an integer, and a vector in an array. */
static severity compare_natures(uint32_t a, uint32_t b, bool is_passed) {
    if (a == b || a == CUK__OTHER || b == CUK__OTHER || (is_floating(a) && is_floating(b)))
        return NONE;
    if (is_narrow(a) || is_narrow(b))
        return is_narrow(a) && is_narrow(b) ? CORRUPTS : NONE;
    if (a >= CUK__ARRAY || b >= CUK__ARRAY)
        return is_passed ? MAY_BE_HARMLESS : NONE;
    if (is_floating(a) || is_floating(b))
        return CORRUPTS;
    return is_integer(a) && is_integer(b) && (a == CUK__INTEGER || b == CUK__INTEGER) ? NONE : MAY_BE_HARMLESS;
}

/* A small integer arrives whatever its width, and a struct without the padding at its end. Members tell the rest. */
static severity compare_sizes(const cuk__fact *fact, const cuk__anatomy *anatomy) {
    const bool lacks_padding = fact->size < anatomy->size && anatomy->size - fact->size < anatomy->alignment;
    if (is_integer(fact->nature) && is_integer(anatomy->nature))
        return MAY_BE_HARMLESS;
    if (fact->nature >= CUK__ARRAY && anatomy->nature >= CUK__ARRAY && (cuk__is_part(fact) || lacks_padding))
        return MAY_BE_HARMLESS;
    return CORRUPTS;
}

static void disagree(comparison *c, severity level, part in_source, const char *path, const char *here,
                     const char *there) {
    const char *file = c->view->file;
    const char *which = *path == '.' ? ": its member `" : *path ? ": its element `" : "";
    note(&c->found, in_source.indirect && level ? MAY_BE_HARMLESS : level, c->index,
         "%s%s%s %s %s%s, but %s in the source %s. Give both one definition, and the same macros and packing",
         *which || !in_source.indirect ? which : ": what it points to", path + (*path == '.'), *which ? "`" : "", here,
         file ? "in " : "for the C compiler", file ? file : "", there, c->row->source);
}

static void compare_part(comparison *c, const cuk__fact *fact, part in_source) {
    const cuk__anatomy *anatomy = in_source.anatomy;
    const char *path = cuk__is_part(fact) ? fact->name : "";
    const bool is_passed = !*path && !in_source.indirect;
    if (!anatomy || !anatomy->size || !fact->size || (c->whole_only && (!is_passed || anatomy->nature == CUK__POINTER)))
        return;
    char here[80], there[80];
    if (fact->size != anatomy->size || (is_passed && fact->alignment != anatomy->alignment)) {
        snprintf(here, sizeof here, is_passed ? "has size %zu and alignment %u" : "has size %zu", fact->size,
                 (unsigned)fact->alignment);
        snprintf(there, sizeof there, is_passed ? "size %zu and alignment %u" : "size %zu", anatomy->size,
                 (unsigned)anatomy->alignment);
        const severity level = fact->size == anatomy->size ? MAY_BE_HARMLESS : compare_sizes(fact, anatomy);
        disagree(c, c->whole_only ? CORRUPTS : level, in_source, path, here, there);
    }
    if (fact->size == anatomy->size && !c->whole_only && compare_natures(fact->nature, anatomy->nature, is_passed)) {
        snprintf(here, sizeof here, "is %s", nature_names[fact->nature]);
        disagree(c, compare_natures(fact->nature, anatomy->nature, is_passed), in_source, path, here,
                 nature_names[anatomy->nature]);
    }
    if (fact->offset != CUK__NO_OFFSET && in_source.offset != CUK__NO_OFFSET && fact->offset != in_source.offset) {
        snprintf(here, sizeof here, "is at offset %zu", fact->offset);
        snprintf(there, sizeof there, "at offset %zu", in_source.offset);
        disagree(c, CORRUPTS, in_source, path, here, there);
    }
}

static part element_of(part p) {
    if (p.anatomy->nature == CUK__POINTER)
        return (part){p.anatomy->element, CUK__NO_OFFSET, true};
    return (part){p.anatomy->element, p.offset, p.indirect};
}

static part member_of(part p, const char *name, size_t length) {
    for (size_t i = 0; i < p.anatomy->member_count; i++) {
        const cuk__member *m = &p.anatomy->members[i];
        if (m->name && !strncmp(m->name, name, length) && !m->name[length])
            return (part){m->anatomy, p.offset == CUK__NO_OFFSET ? p.offset : p.offset + m->offset, p.indirect};
    }
    return (part){0};
}

/* `path` is as in ".cells[0].x". */
static part follow(part p, const char *path) {
    while (p.anatomy && *path) {
        const size_t length = strcspn(path + 1, ".[");
        p = *path == '[' ? element_of(p) : member_of(p, path + 1, length);
        path += 1 + length;
    }
    return p;
}

/* A calling file is asked only what it is sure to be able to answer. For the rest, the table's C file answers. */
static void compare_type(comparison *c, const char *name, part in_source, bool is_parameter) {
    const cuk__fact *own = cuk__find_type(c->view, name), *all = cuk__find_type(&c->row->views->own, name);
    const cuk__fact root = own ? *own : all ? *all : cuk__built_in_type(name);
    if (!is_parameter || root.nature != CUK__ARRAY)
        compare_part(c, &root, in_source);
    for (const cuk__fact *fact = all; fact && !c->whole_only && cuk__is_part(++fact);) {
        const bool has_own = own && cuk__is_part(own + 1) && !strcmp(own[1].name, fact->name);
        compare_part(c, has_own ? ++own : fact, follow(in_source, fact->name));
    }
}

static void compare_parameter(comparison *c, const cuk__written_type *type, const cuk__anatomy *anatomy) {
    static const cuk__fact pointer = {"", 0, sizeof(void *), _Alignof(void *), CUK__POINTER};
    const bool is_kernel = c->row->tag == CUK__TAG(CUK__KERNEL_ID);
    part p = {anatomy, 0, false};
    for (unsigned level = 0; level < type->levels && p.anatomy; level++) {
        if (p.anatomy->nature != CUK__POINTER && p.anatomy->nature != CUK__ARRAY && is_kernel)
            compare_part(c, &pointer, p);
        p = element_of(p);
        p.offset = 0;
    }
    compare_type(c, type->base, p, is_kernel && !type->levels);
}

static verdict compare_view(const cuk__row *row, const cuk__code *code, const cuk__view *view, const char *list,
                            bool whole_only) {
    comparison c = {.row = row, .view = view, .whole_only = whole_only};
    const cuk__fact *whole = row->tag == CUK__TAG(CUK__VARIABLE_ID) && whole_only ? cuk__find_type(view, list) : NULL;
    if (whole) {
        compare_part(&c, whole, (part){code->layouts->anatomy, 0, false});
        return c.found;
    }
    for (cuk__written_type type; cuk__signature_next(&list, &type); c.index++)
        if (c.index < row->count)
            compare_parameter(&c, &type, code->layouts[c.index].anatomy);
    if (c.index != row->count && view->file) {
        c.found.severity = NONE;
        note(&c.found, CORRUPTS, row->count,
             " has %u parameters in %s, but %u in the source %s. Give both the same macros", c.index, view->file,
             row->count, row->source);
    }
    return c.found;
}

/* The runtime cannot tell which file a launch comes from. So it corrupts for certain only if it would from each. */
static verdict compare_views_locked(const cuk__row *row, const cuk__code *code) {
    verdict worst = compare_view(row, code, &row->views->own, row->c_text, true);
    if (worst.severity)
        return worst;
    unsigned callers = 0, corrupting = 0;
    for (const cuk__view *view = row->views->own.next; view; view = view->next) {
        const char *list = cuk__text_in_view(view, row);
        if (list) {
            const verdict found = compare_view(row, code, view, list, false);
            callers++;
            corrupting += found.severity == CORRUPTS;
            worst = found.severity > worst.severity ? found : worst;
        }
    }
    if (worst.severity && corrupting < callers)
        worst.severity = MAY_BE_HARMLESS;
    return callers ? worst : compare_view(row, code, &row->views->own, row->c_text, false);
}

static severity find_long_double(const cuk__anatomy *anatomy) {
    if (!anatomy || anatomy->nature == CUK__LONG_DOUBLE)
        return anatomy && anatomy->size > sizeof(double) ? CORRUPTS : NONE;
    severity worst = find_long_double(anatomy->element);
    if (anatomy->nature == CUK__POINTER)
        return worst ? MAY_BE_HARMLESS : NONE;
    for (size_t i = 0; i < anatomy->member_count; i++) {
        const severity inner = find_long_double(anatomy->members[i].anatomy);
        worst = inner > worst ? inner : worst;
    }
    return worst;
}

static verdict judge(const cuk__row *row, const cuk__code *code, const cuk__kernel *kernel) {
    verdict found = {0};
    if (row->views) {
        /* Threads that launch wait at this lock, so only a library that is being loaded ever spins. */
        cuk__lock(CUK__LOCK_KERNELS);
        CUK__ENTER_VIEWS(row->views);
        found = compare_views_locked(row, code);
        CUK__LEAVE_VIEWS(row->views);
        cuk__unlock(CUK__LOCK_KERNELS);
    }
    for (unsigned i = 0; cuk__active->is_gpu && i < row->count; i++)
        note(&found, find_long_double(code->layouts[i].anatomy), i,
             " uses long double, which a GPU does not have, and would read as garbage. Use double");
    const unsigned traits = (row->gpu ? row->gpu : row->cpu)->traits;
    if (kernel && CUK__MOVED_FROM(traits))
        note(&found, MAY_BE_HARMLESS, CUK__MOVED_FROM(traits) - 1,
             " is number %u in the row, but the kernel has that name at number %u, where the row has `%s`. Arguments "
             "are passed by position, so give the row the kernel's order",
             CUK__MOVED_FROM(traits), CUK__MOVED_TO(traits), kernel->parameters[CUK__MOVED_TO(traits) - 1].name);
    return found;
}

static void fail_with(const verdict *found, const cuk__row *row, const cuk__code *code, const cuk__kernel *kernel) {
    if (!kernel)
        cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s)", row->name, code->text);
    else if (found->index < row->count)
        cuk__fail_parameter(CUK_ERROR_INVALID, kernel, found->index);
    else
        cuk__fail(CUK_ERROR_INVALID, "kernel `%s`", row->name);
    cuk__append("%s", found->text);
}

static uint64_t view_changes(const cuk__row *row) {
    return row->views ? cuk__load(&row->views->changes) : 1;
}

cuk_status cuk__compare_row(const cuk__row *row, const cuk__code *code, cuk__kernel *kernel) {
    const uint64_t changes = view_changes(row);
    const verdict found = judge(row, code, kernel);
    if (kernel)
        cuk__store(&kernel->clean_with, found.severity ? 0 : changes);
    if (found.severity == NONE)
        return CUK_OK;
    cuk__message saved;
    cuk__message_save(&saved);
    fail_with(&found, row, code, kernel);
    if (found.severity == CORRUPTS || cuk__mode_on(CUK__CHECK))
        return CUK_ERROR_INVALID;
    cuk__log("warning: %s", cuk__message_text());
    cuk__message_restore(&saved);
    return CUK_OK;
}

cuk_status cuk__compare_again(const cuk__loaded *loaded) {
    const cuk__row *row = loaded->row;
    if (cuk__load(&loaded->owner->clean_with) == view_changes(row))
        return CUK_OK;
    return cuk__compare_row(row, cuk__active->is_gpu ? row->gpu : row->cpu, loaded->owner);
}
