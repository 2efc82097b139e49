#include "runtime/layout_check.h"

#include "os/atomic.h"
#include "runtime/signature.h"

#include <stdio.h>
#include <string.h>

uint64_t cuk__view_changes = 1;

static bool is_part(const cuk__view_item *item) {
    return item->name && !item->alignment;
}

/* The row's parameter list, or its variable's type, in a view; null if that file does not see the row. */
static const char *text_in_view(const cuk__view *view, const cuk__row *row) {
    const char *prefix = cuk__is_kernel(row) ? "KERNEL_" : "VARIABLE_";
    for (const cuk__varying_row *r = view->rows; r && r->id; r++)
        if (*r->id == *prefix && !strcmp(r->id + strlen(prefix), row->name))
            return *r->text;
    return row->c_text;
}

static bool same_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* The item of a type, which those of its parts follow; null if the view has none. */
static const cuk__view_item *find_type(const cuk__view *view, const char *name) {
    for (const cuk__view_item *item = view->items; item->name; item++)
        if (!is_part(item) && same_but_for_spaces(item->name, name))
            return item;
    return NULL;
}

#define NUMBER(type, kind) ((cuk__view_item){words, 0, sizeof(type), _Alignof(type), kind})

/* The item of a type such as "unsigned long". Its size is 0 if the words are not all C's keywords for numbers. */
static cuk__view_item built_in_type(const cuk__written_type *type) {
    const char *words = type->base, *first_long = strstr(words, "long");
    if (!*words || !type->is_number)
        return (cuk__view_item){0};
    if (strstr(words, "double"))
        return first_long ? NUMBER(long double, CUK__LONG_DOUBLE) : NUMBER(double, CUK__FLOATING);
    if (first_long)
        return strstr(first_long + 1, "long") ? NUMBER(long long, CUK__INTEGER) : NUMBER(long, CUK__INTEGER);
    return strstr(words, "float")                            ? NUMBER(float, CUK__FLOATING)
           : strstr(words, "bool") || strstr(words, "_Bool") ? NUMBER(bool, CUK__INTEGER)
           : strstr(words, "char")                           ? NUMBER(char, CUK__INTEGER)
           : strstr(words, "short")                          ? NUMBER(short, CUK__INTEGER)
                                                             : NUMBER(int, CUK__INTEGER);
}

void cuk__describe_as_in_c(const cuk__row *row, cuk_parameter *parameters) {
    const char *list = row->c_text;
    cuk__written_type type;
    for (unsigned i = 0; i < row->count && cuk__signature_next(&list, &type); i++) {
        const cuk__view_item *named = find_type(row->views, type.base);
        const cuk__view_item item = named ? *named : built_in_type(&type);
        const bool is_pointer = type.levels || item.kind == CUK__POINTER || item.kind == CUK__ARRAY;
        parameters[i].size = is_pointer ? sizeof(void *) : item.size;
        parameters[i].alignment = is_pointer ? _Alignof(void *) : item.alignment;
        parameters[i].kind = is_pointer ? CUK_PARAMETER_POINTER : CUK_PARAMETER_OTHER;
    }
}

/* One caller's types, as they are being compared. */
typedef struct comparison {
    const cuk__row *row;
    const cuk__view *view;
    bool whole_only; /* compare just the size and the alignment of what is passed */
    unsigned index;
    unsigned *found; /* the index of the first mismatch */
} comparison;

/* A part of a parameter, in the source. */
typedef struct part {
    const cuk__layout *layout; /* null if the source has no such part */
    size_t offset;
    bool indirect; /* behind a pointer */
} part;

static const char *const kind_names[] = {"of another type", "an integer", "floating-point", "a long double", "a __half",
                                         "a bfloat16",      "a pointer",  "an array",       "a struct"};

static bool is_floating(uint32_t kind) {
    return kind == CUK__FLOATING || kind == CUK__LONG_DOUBLE;
}

static bool is_narrow(uint32_t kind) {
    return kind == CUK__HALF || kind == CUK__BFLOAT16;
}

/* For two types of one size. C often holds a __half or an address in an integer, and a vector in an array. A struct is
   passed in other registers than a number. */
static bool kinds_agree(uint32_t a, uint32_t b, bool is_passed) {
    if (a == b || a == CUK__OTHER || b == CUK__OTHER)
        return true;
    if (is_narrow(a) || is_narrow(b))
        return !is_narrow(a) || !is_narrow(b);
    if (is_floating(a) || is_floating(b))
        return is_floating(a) && is_floating(b);
    if (a >= CUK__ARRAY || b >= CUK__ARRAY)
        return !is_passed && a != CUK__POINTER && b != CUK__POINTER;
    return true;
}

static void disagree(const comparison *c, part in_source, const char *path, const char *here, const char *there) {
    const char *file = c->view->file;
    const char *which = *path == '.' ? ": its member `" : *path ? ": its element `" : "";
    if (*c->found != CUK__ALL_AGREE)
        return;
    *c->found = c->index;
    cuk__fail(CUK_ERROR_INVALID,
              "%s%s%s %s %s%s, but %s in the source %s. Give both one definition, and the same macros and packing",
              *which || !in_source.indirect ? which : ": what it points to", path + (*path == '.'), *which ? "`" : "",
              here, file ? "in " : "for the C compiler", file ? file : "", there, c->row->source);
}

static void compare_part(const comparison *c, const cuk__view_item *item, part in_source) {
    const cuk__layout *layout = in_source.layout;
    const char *path = is_part(item) ? item->name : "";
    const bool is_passed = !*path && !in_source.indirect;
    if (!layout || !layout->size || !item->size || (c->whole_only && (!is_passed || layout->kind == CUK__POINTER)))
        return;
    /* An argument's place is aligned to a word anyway, so a caller's packing that moves nothing does no harm. */
    const bool is_misaligned =
        is_passed && item->alignment != layout->alignment &&
        (c->whole_only || item->alignment > sizeof(void *) || layout->alignment > sizeof(void *));
    char here[80], there[80];
    if (item->size != layout->size || is_misaligned) {
        snprintf(here, sizeof here, is_passed ? "has size %zu and alignment %u" : "has size %zu", item->size,
                 (unsigned)item->alignment);
        snprintf(there, sizeof there, is_passed ? "size %zu and alignment %u" : "size %zu", layout->size,
                 (unsigned)layout->alignment);
    } else if (!c->whole_only && !kinds_agree(item->kind, layout->kind, is_passed)) {
        snprintf(here, sizeof here, "is %s", kind_names[item->kind]);
        snprintf(there, sizeof there, "%s", kind_names[layout->kind]);
    } else if (item->offset != CUK__NO_OFFSET && in_source.offset != CUK__NO_OFFSET &&
               item->offset != in_source.offset) {
        snprintf(here, sizeof here, "is at offset %zu", item->offset);
        snprintf(there, sizeof there, "at offset %zu", in_source.offset);
    } else {
        return;
    }
    disagree(c, in_source, path, here, there);
}

static part element_of(part p) {
    if (p.layout->kind == CUK__POINTER)
        return (part){p.layout->element, CUK__NO_OFFSET, true};
    return (part){p.layout->element, p.offset, p.indirect};
}

static part member_of(part p, const char *name, size_t length) {
    for (size_t i = 0; i < p.layout->member_count; i++) {
        const cuk__member *m = &p.layout->members[i];
        if (m->name && !strncmp(m->name, name, length) && !m->name[length])
            return (part){m->layout, p.offset == CUK__NO_OFFSET ? p.offset : p.offset + m->offset, p.indirect};
    }
    return (part){0};
}

/* `path` is as in ".cells[0].x". */
static part follow(part p, const char *path) {
    while (p.layout && *path) {
        const size_t length = strcspn(path + 1, ".[");
        p = *path == '[' ? element_of(p) : member_of(p, path + 1, length);
        path += 1 + length;
    }
    return p;
}

/* A calling file is asked only what it is sure to be able to answer. For the rest, the table's C file answers. */
static void compare_type(const comparison *c, const cuk__written_type *type, part in_source) {
    const bool is_parameter = cuk__is_kernel(c->row) && !type->levels;
    const cuk__view_item *own = find_type(c->view, type->base), *all = find_type(c->row->views, type->base);
    const cuk__view_item root = own ? *own : all ? *all : built_in_type(type);
    if (!is_parameter || root.kind != CUK__ARRAY)
        compare_part(c, &root, in_source);
    for (const cuk__view_item *item = all; item && !c->whole_only && is_part(++item);) {
        const bool has_own = own && is_part(own + 1) && !strcmp(own[1].name, item->name);
        compare_part(c, has_own ? ++own : item, follow(in_source, item->name));
    }
}

/* `number` counts the parameter's brackets. */
static void compare_length(const comparison *c, part array, unsigned number) {
    char name[256], here[48], there[48];
    snprintf(name, sizeof name, "%s_%s#%u#%u", cuk__is_kernel(c->row) ? "KERNEL" : "VARIABLE", c->row->name, c->index,
             number);
    const cuk__view_item *own = find_type(c->view, name), *item = own ? own : find_type(c->row->views, name);
    const size_t each = array.layout->element->size;
    if (!c->whole_only && item && each && item->size != array.layout->size / each) {
        snprintf(here, sizeof here, "has length %zu", item->size);
        snprintf(there, sizeof there, "length %zu", array.layout->size / each);
        disagree(c, array, "", here, there);
    }
}

static void compare_parameter(const comparison *c, const cuk__written_type *type, const cuk__layout *layout) {
    static const cuk__view_item pointer = {"", 0, sizeof(void *), _Alignof(void *), CUK__POINTER};
    part p = {layout, 0, false};
    for (unsigned level = 0, arrays = 0; level < type->levels && p.layout; level++) {
        if (p.layout->kind == CUK__ARRAY)
            compare_length(c, p, arrays++);
        else if (p.layout->kind != CUK__POINTER && cuk__is_kernel(c->row))
            compare_part(c, &pointer, p);
        p = element_of(p);
        p.offset = 0;
    }
    compare_type(c, type, p);
}

static void compare_view(comparison c, const cuk__code *code, const char *list) {
    const bool was_sound = *c.found == CUK__ALL_AGREE;
    for (cuk__written_type type; cuk__signature_next(&list, &type); c.index++)
        if (c.index < c.row->count)
            compare_parameter(&c, &type, &code->layouts[c.index]);
    if (c.index != c.row->count && c.view->file && was_sound) {
        *c.found = c.row->count;
        cuk__fail(CUK_ERROR_INVALID, " has %u parameters in %s, but %u in the source %s. Give both the same macros",
                  c.index, c.view->file, c.row->count, c.row->source);
    }
}

void cuk__keep_view(cuk__view *views, cuk__view *view, bool present) {
    cuk__lock(CUK__LOCK_KERNELS);
    cuk__view **link = &views->next;
    while (!present && *link && *link != view)
        link = &(*link)->next;
    if (present)
        view->next = *link;
    *link = present ? view : view->next;
    cuk__fetch_add(&cuk__view_changes, 1);
    cuk__unlock(CUK__LOCK_KERNELS);
}

/* The runtime cannot tell which file a launch comes from, so each must be right. */
static void compare_views_locked(const cuk__row *row, const cuk__code *code, unsigned *found) {
    bool has_callers = false;
    compare_view((comparison){row, row->views, true, 0, found}, code, row->c_text);
    for (const cuk__view *view = row->views->next; view; view = view->next) {
        const char *list = text_in_view(view, row);
        has_callers |= list != NULL;
        if (list)
            compare_view((comparison){row, view, false, 0, found}, code, list);
    }
    if (!has_callers)
        compare_view((comparison){row, row->views, false, 0, found}, code, row->c_text);
}

static bool has_long_double(const cuk__layout *layout) {
    bool found =
        layout && (layout->kind == CUK__LONG_DOUBLE ? layout->size > sizeof(double) : has_long_double(layout->element));
    for (size_t i = 0; layout && i < layout->member_count; i++)
        found = found || has_long_double(layout->members[i].layout);
    return found;
}

unsigned cuk__find_mismatch(const cuk__row *row, const cuk__code *code, bool on_gpu) {
    unsigned found = CUK__ALL_AGREE;
    if (row->views) {
        cuk__lock(CUK__LOCK_KERNELS);
        compare_views_locked(row, code, &found);
        cuk__unlock(CUK__LOCK_KERNELS);
    }
    for (unsigned i = 0; on_gpu && found == CUK__ALL_AGREE && i < row->count; i++) {
        if (has_long_double(&code->layouts[i])) {
            cuk__fail(CUK_ERROR_INVALID,
                      " uses long double, which a GPU does not have, and would read as garbage. Use double");
            return i;
        }
    }
    return found;
}

/* `path` has room for CUK__MESSAGE_SIZE, and `offset` is the caller's. */
static void compare_layouts(const comparison *c, char *path, const cuk__layout *own, size_t offset, part in_source) {
    const size_t length = strlen(path);
    if (!own || !in_source.layout)
        return;
    compare_part(c, &(cuk__view_item){path, offset, own->size, length ? 0 : own->alignment, own->kind}, in_source);
    snprintf(path + length, CUK__MESSAGE_SIZE - length, "[0]");
    compare_layouts(c, path, own->element, CUK__NO_OFFSET, element_of(in_source));
    for (const cuk__member *m = own->members; m && m < own->members + own->member_count; m++) {
        if (!m->name)
            continue;
        snprintf(path + length, CUK__MESSAGE_SIZE - length, ".%s", m->name);
        compare_layouts(c, path, m->layout, m->offset,
                        member_of((part){in_source.layout, 0, in_source.indirect}, m->name, strlen(m->name)));
    }
}

unsigned cuk__find_mismatch_in_source(const cuk__row *row, const cuk__code *code, const cuk__layout *layouts,
                                      const char *source) {
    const cuk__view view = {.file = source};
    unsigned found = CUK__ALL_AGREE;
    for (comparison c = {row, &view, false, 0, &found}; c.index < row->count; c.index++)
        compare_layouts(&c, (char[CUK__MESSAGE_SIZE]){0}, &layouts[c.index], 0,
                        (part){&code->layouts[c.index], 0, false});
    return found;
}
