/* A kernel stays a kernel, so its launch bounds, its other attributes and the source's launches of it are untouched.
   Only its body is wrapped, in a scope where each fixed parameter is hidden by a variable of the same name and type:

       void median(int n, int count) { const auto cuk__given_1 = count;
           { decltype(count) count = cuk__pick(1, cuk__given_1); { the body } } } */
#include "opening.h"

#include "../common/declarations.h"

#include <stdint.h>
#include <stdlib.h>

/* What glue/expand_specialized.hpp leaves for us:
       cuk__kernel_row KERNEL_median (median) (int n, int count)
       cuk__specialize_row KERNEL_median (count) (__device__) */
typedef struct marker {
    const token *id, *first, *second; /* the last two open brackets */
} marker;

/* The parameters to fix in kernels of one name. */
typedef struct request {
    const token *name;
    size_t count;
    uint64_t positions;
} request;

static bool read_marker(const token *t, const char *word, marker *found) {
    if (!token_is(t, word) || !t[1].kind || !t[2].partner || !t[2].partner[1].partner)
        return false;
    *found = (marker){t + 1, t + 2, t[2].partner + 1};
    return true;
}

/* `unfold`, of (patches::unfold<float>). */
static const token *unqualified_name(const token *open) {
    const token *name = open;
    for (const token *t = open + 1; t && t < open->partner;
         t = token_is(t, "<") ? skip_angles(t, open->partner) : t + 1)
        if (t->kind == TOKEN_WORD)
            name = t;
    return name;
}

static bool find_kernel_row(const token_list *tokens, const token *id, marker *kernel) {
    for (const token *t = tokens->end - 1; t->kind; t--)
        if (read_marker(t, "cuk__kernel_row", kernel) && tokens_equal(kernel->id, id))
            return true;
    return false;
}

static request make_request(const marker *kernel, const marker *specialize) {
    parameter_list parameters = read_parameters(kernel->second);
    request made = {unqualified_name(kernel->first), parameters.count, 0};
    for (const token *t = specialize->first + 1; t < specialize->first->partner; t++)
        for (size_t i = 0; i < parameters.count; i++)
            if (parameters.items[i].name && tokens_equal(parameters.items[i].name, t))
                made.positions |= (uint64_t)1 << i;
    free(parameters.items);
    return made;
}

static char *copy_of(const token *t) {
    text copy = {0};
    text_append(&copy, t->start, t->length);
    return copy.bytes;
}

static void remember_row(specialized_rows *list, const token *id) {
    for (size_t i = 0; i < list->count; i++)
        if (token_is(id, list->rows[i].id))
            return;
    text place = {0};
    text_printf(&place, "%s:%u", id->file, id->line);
    list->rows = grow(list->rows, list->count, sizeof *list->rows);
    list->rows[list->count++] = (specialized_row){.id = copy_of(id), .place = place.bytes};
}

/* Copies the source up to `to`. */
static void copy_up_to(text *opened, const char **copied, const char *to) {
    text_append(opened, *copied, (size_t)(to - *copied));
    *copied = to;
}

/* A pack may stand for any number of parameters, so only those before it have a known position. */
static size_t count_before_pack(const parameter_list *parameters) {
    for (size_t i = 0; i < parameters->count; i++)
        for (const token *t = parameters->items[i].first; t < parameters->items[i].end; t++)
            if (token_is(t, "...") && (t + 1 == parameters->items[i].end || t + 1 == parameters->items[i].name))
                return i;
    return parameters->count;
}

/* Every overload and instance of a row's name is wrapped, since only the compiler knows which one the row means. */
static void open_kernel(text *opened, const char **copied, const declaration *kernel, const request *requests,
                        size_t count) {
    parameter_list parameters = read_parameters(kernel->list);
    size_t known = count_before_pack(&parameters);
    uint64_t positions = 0;
    for (const request *r = requests; r < requests + count; r++)
        if (tokens_equal(kernel->name, r->name) && (known < parameters.count || known == r->count))
            positions |= r->positions;

    text saved = {0}, hidden = {0};
    for (size_t i = 0; i < known && positions; i++, positions >>= 1) {
        const token *name = parameters.items[i].name;
        if (name && positions & 1) {
            text_printf(&saved, "const auto cuk__given_%zu = %.*s; ", i, TOKEN_TEXT(name));
            text_printf(&hidden, "decltype(%.*s) %.*s = ::cuk__glue::cuk__pick(%zu, cuk__given_%zu); ",
                        TOKEN_TEXT(name), TOKEN_TEXT(name), i, i);
        }
    }
    if (saved.length) {
        copy_up_to(opened, copied, kernel->body->start);
        text_printf(opened, "{ %s{ %s", saved.bytes, hidden.bytes);
        copy_up_to(opened, copied, kernel->body->partner->start);
        text_add(opened, "} } ");
    }
    free(saved.bytes);
    free(hidden.bytes);
    free(parameters.items);
}

/* Its value in the PTX tells the kernel's symbol. */
static void add_kernel_pointer(text *to, const marker *kernel, const marker *specialize) {
    text_add(to, "extern \"C\" { ");
    spell_tokens(to, specialize->second + 1, specialize->second->partner);
    text_printf(to, " const void *" KERNEL_POINTER "%.*s = (const void *)static_cast<void (*)", TOKEN_TEXT(kernel->id));
    spell_tokens(to, kernel->second, kernel->second->partner + 1);
    text_add(to, ">");
    spell_tokens(to, kernel->first, kernel->first->partner + 1);
    text_add(to, "; }\n");
}

void open_parameters(const text *source, text *opened, specialized_rows *list) {
    token_list tokens = read_tokens(source->bytes, source->length, "");
    request *requests = NULL;
    size_t count = 0;
    text pointers = {0};
    marker found, kernel;
    for (const token *t = tokens.first; t->kind; t++) {
        if (read_marker(t, "cuk__specialize_row", &found) && find_kernel_row(&tokens, found.id, &kernel)) {
            remember_row(list, found.id);
            requests = grow(requests, count, sizeof *requests);
            requests[count++] = make_request(&kernel, &found);
            add_kernel_pointer(&pointers, &kernel, &found);
        }
    }

    const char *copied = source->bytes;
    declaration_list declarations = find_declarations(&tokens);
    for (const declaration *d = declarations.items; d < declarations.items + declarations.count; d++)
        if (d->body && is_kernel(d))
            open_kernel(opened, &copied, d, requests, count);
    free_declarations(&declarations);

    /* The markers follow the source. */
    for (const token *t = tokens.first; t->kind; t++) {
        if (t->start >= copied &&
            (read_marker(t, "cuk__kernel_row", &found) || read_marker(t, "cuk__specialize_row", &found))) {
            copy_up_to(opened, &copied, t->start);
            t = found.second->partner;
            copied = t->start + t->length;
        }
    }
    copy_up_to(opened, &copied, source->bytes + source->length);
    text_printf(opened, "\n%s", count ? pointers.bytes : "");
    free(pointers.bytes);
    free(requests);
    free_tokens(&tokens);
}

void free_specialized_rows(specialized_rows *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->rows[i].id);
        free(list->rows[i].place);
        free(list->rows[i].obstacle.bytes);
        free(list->rows[i].inputs.bytes);
    }
    free(list->rows);
}
