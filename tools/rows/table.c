#include "table.h"

#include "../common/files.h"
#include "parameters.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct source {
    text stem;
    token_list tokens;
    declaration_list all;
    name_map own_names;
    const char *written_path; /* of the file that was read last */
    text written;
    token_list written_tokens;
} source;

static void add_stem(text *to, const char *path) {
    const char *name = file_name(path), *dot = strrchr(name, '.');
    for (text_add(to, ""); *name && name != dot; name++)
        text_append(to, isalnum((unsigned char)*name) ? name : "_", 1);
}

static const token_list *read_written(source *s, const char *path) {
    if (!s->written_path || strcmp(path, s->written_path) != 0) {
        if (s->written_path)
            free_tokens(&s->written_tokens);
        s->written.length = 0;
        text_add(&s->written, "");
        if (is_readable(path))
            read_file(path, &s->written);
        s->written_path = path;
        s->written_tokens = read_tokens(s->written.bytes, s->written.length, path);
    }
    return &s->written_tokens;
}

static void add_scope(text *to, const scope *inner) {
    if (inner) {
        add_scope(to, inner->outer);
        text_printf(to, "%.*s::", TOKEN_TEXT(inner->name));
    }
}

static void add_qualified_name(text *to, const declaration *kernel) {
    const token *first = kernel->name;
    while (token_is(first - 1, "::") && first[-2].kind == TOKEN_WORD && !token_in(first - 2, "void __global__"))
        first -= 2;
    add_scope(to, kernel->scope);
    for (; first <= kernel->name; first++)
        text_append(to, first->start, first->length);
}

/* A name that is taken gets its source's stem before it, or a number after it if that source took it. */
static void choose_name(table *all, source *s, const token *wanted, text *name) {
    const bool is_overload = !keep_word(&s->own_names, wanted);
    const char *before = !is_overload && find_word(&all->names, wanted) ? s->stem.bytes : "";
    text_printf(name, "%s%s%.*s", before, *before ? "_" : "", TOKEN_TEXT(wanted));
    const size_t length = name->length;
    for (unsigned number = 2; !add_name(&all->names, name->bytes, name->length, all); number++) {
        name->length = length;
        text_printf(name, "_%u", number);
    }
}

static void note_own_types(table *all, const char *names) {
    for (; *names; names = strchr(names, '\n') + 1) {
        const size_t length = strcspn(names, "\n");
        if (add_name(&all->types, names, length, all))
            text_printf(&all->own_types, " %.*s", (int)length, names);
    }
}

static void add_template(table *all, const source *s, const declaration *kernel, const char *qualified,
                         const char *list) {
    text head = {0};
    spell_tokens(&head, kernel->head, kernel->first);
    text_printf(&all->rows, "// %s: write a row for each instance, with its own name and types.\n", head.bytes);
    text_printf(&all->rows, "// CUK_KERNEL_AS(%s, %.*s, (%s<...>), %s)\n", s->stem.bytes, TOKEN_TEXT(kernel->name),
                qualified, list);
    free(head.bytes);
}

static void add_row(table *all, source *s, const declaration *kernel, const char *qualified, const row_parameters *p) {
    text name = {0};
    choose_name(all, s, kernel->name, &name);
    if (p->obstacle)
        text_printf(&all->rows, "// %s needs changing before it can have a row: %s.\n// ", qualified, p->obstacle);
    else
        note_own_types(all, p->own_types.bytes);
    if (!strcmp(name.bytes, qualified))
        text_printf(&all->rows, "CUK_KERNEL(%s, %s, %s)\n", s->stem.bytes, name.bytes, p->list.bytes);
    else
        text_printf(&all->rows, "CUK_KERNEL_AS(%s, %s, (%s), %s)\n", s->stem.bytes, name.bytes, qualified,
                    p->list.bytes);
    free(name.bytes);
}

/* A header's kernel gets one row, however many sources include it. A template's specializations get none of their own.
 */
static bool is_new(table *all, const source *s, const declaration *kernel, const char *qualified) {
    text key = {0};
    if (kernel->is_template) {
        text_printf(&key, "%s %s", s->stem.bytes, qualified);
        const bool has_primary = !add_name(&all->kernels, key.bytes, key.length, all);
        key.length = 0;
        if (has_primary && token_is(kernel->head + 2, ">")) {
            free(key.bytes);
            return false;
        }
    }
    text_printf(&key, "%s:%u %s", file_name(kernel->name->file), kernel->name->line, qualified);
    for (const token *t = kernel->head; t < kernel->end; t++)
        text_printf(&key, " %.*s", TOKEN_TEXT(t));
    const bool added = add_name(&all->kernels, key.bytes, key.length, all);
    free(key.bytes);
    return added;
}

/* With the toolkit's folder among the -I options, its own kernels come along. */
static bool is_users(const declaration *kernel) {
    const scope *outermost = kernel->scope;
    while (outermost && outermost->outer)
        outermost = outermost->outer;
    return !kernel->name->in_system_header && !(outermost && token_in(outermost->name, "cub thrust cuda"));
}

static void add_kernel(table *all, source *s, const declaration *kernel) {
    text qualified = {0};
    add_qualified_name(&qualified, kernel);
    if (is_new(all, s, kernel, qualified.bytes)) {
        const row_parameters p = spell_parameters(kernel, read_written(s, kernel->name->file));
        if (kernel->is_template)
            add_template(all, s, kernel, qualified.bytes, p.list.bytes);
        else
            add_row(all, s, kernel, qualified.bytes, &p);
        free(p.list.bytes);
        free(p.own_types.bytes);
    }
    free(qualified.bytes);
}

static bool claim_stem(table *all, const char *path, const text *stem) {
    text key = {0};
    text_add(&key, stem->bytes);
    for (char *c = key.bytes; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    const char *other = find_name(&all->stems, key.bytes, key.length);
    add_name(&all->stems, key.bytes, key.length, path);
    free(key.bytes);
    if (other && strcmp(other, path) != 0)
        fprintf(stderr, "cudakernels-rows: %s and %s both have the stem %s, so no row can tell them apart\n", other,
                path, stem->bytes);
    return !other || !strcmp(other, path);
}

bool add_source(table *all, const char *path, const text *preprocessed) {
    source s = {.tokens = read_tokens(preprocessed->bytes, preprocessed->length, path)};
    add_stem(&s.stem, path);
    s.all = find_declarations(&s.tokens);
    const bool done = claim_stem(all, path, &s.stem);
    const size_t before = all->rows.length;
    text_add(&all->rows, "\n");
    for (const declaration *d = s.all.items; done && d && d < s.all.items + s.all.count; d++)
        if (d->body && is_kernel(d) && is_users(d))
            add_kernel(all, &s, d);
    if (all->rows.length == before + 1)
        all->rows.bytes[all->rows.length = before] = '\0';
    if (s.written_path)
        free_tokens(&s.written_tokens);
    free(s.written.bytes);
    free_names(&s.own_names);
    free_declarations(&s.all);
    free_tokens(&s.tokens);
    free(s.stem.bytes);
    return done;
}

void finish_table(table *all, text *output) {
    if (output) {
        text_add(output, "/* The source's stem, the kernel's name, its parameters. Written by cudakernels-rows. */\n");
        if (all->own_types.length) {
            const char *advice = "Define these in a C header, and list it under HEADERS:";
            text_printf(output, "/* %s%s */\n", advice, all->own_types.bytes);
            fprintf(stderr, "cudakernels-rows: the rows have names that C does not know. %s%s\n", advice,
                    all->own_types.bytes);
        }
        if (!all->rows.length)
            fputs("cudakernels-rows: warning: the sources define no kernel\n", stderr);
        text_add(output, all->rows.bytes);
    }
    free(all->rows.bytes);
    free(all->own_types.bytes);
    free_names(&all->stems);
    free_names(&all->names);
    free_names(&all->kernels);
    free_names(&all->types);
}
