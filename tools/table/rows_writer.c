#include "rows_writer.h"

#include "../read/rows.h"
#include "rows_types.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: cudakernels-rows [-Ifolder] [-Dname=value] [-Uname] a.cu b.cu ... > kernels.def\n\n"
    "Prints a row for each kernel that the sources or their headers define, and the types that C needs for them.\n"
    "Run it in the table's folder, with the -I and -D options that you give nvcc.\n\n"
    "It runs $CXX, which must be g++ or clang++, and leaves out any header that it cannot find. A template gets a row\n"
    "for each instance that its source uses. To find those it runs $CUDACXX (nvcc), or else $CXX, and then c++filt.\n";

typedef struct job {
    strings sources;
    compilers compilers;
    c_side types;
    text rows;
    name_map stems, names, kernels;
    name_map own_names, namesakes; /* of the current source */
} job;

/* The functions of one qualified name. */
typedef struct namesakes {
    size_t count;
    declarations templates; /* of kernels */
    LIST(token_list) instances;
} namesakes;

static namesakes *namesakes_of(job *j, const char *qualified) {
    return place_value(&j->namesakes, WHOLE(qualified), sizeof(namesakes));
}

/* A name that is taken gets its source's stem before it, or a number after it if that source took it. */
static const char *choose_name(job *j, const char *wanted) {
    size_t *uses = place_number(&j->own_names, WHOLE(wanted));
    const char *name =
        !(*uses)++ && find_name(&j->names, WHOLE(wanted)) ? format("%s_%s", j->types.stem, wanted) : wanted;
    for (size_t number = *uses < 2 ? 2 : *uses; !add_name(&j->names, WHOLE(name), j); number++)
        name = format("%s_%zu", wanted, number);
    return name;
}

/* A header's kernel gets one row, however many sources include it. */
static bool is_new(job *j, const declaration *kernel, const char *instance) {
    const char *key = format("%s:%u %s %s", file_name(kernel->name->file), kernel->name->line, instance,
                             spell(kernel->head, kernel->end));
    return add_name(&j->kernels, WHOLE(key), j);
}

static void add_row(job *j, const declaration *kernel, const char *wanted, const char *target, declarators parameters,
                    const char *obstacle) {
    text list = {0};
    EACH (const declarator, p, parameters) {
        text_add(&list, list.length ? ", " : "");
        if (!spell_parameter(&j->types, &list, scope_of(kernel), p) && !obstacle)
            obstacle = format("C cannot pass `%s`", spell(p->first, p->end));
        const bool is_replaced =
            find_token(p->first, p->end, "&") ||
            (!find_token(p->first, p->end, "*") &&
             is_empty_class(&j->types, scope_of(kernel), p->first + token_is(p->first, "const"), p->end));
        if (is_replaced && namesakes_of(j, qualified_name_of(kernel))->count > 1 && !obstacle)
            obstacle = "it is overloaded and takes a reference or an empty class";
    }
    obstacle = parameters.count > MAX_PARAMETERS ? "it has more than 64 parameters" : obstacle;
    if (obstacle)
        text_printf(&j->rows, "// %s has no row: %s.\n// ", target, obstacle);
    const char *name = obstacle ? wanted : choose_name(j, wanted), *spelled = list.length ? list.bytes : "void";
    if (equal(name, target))
        text_printf(&j->rows, "CUK_KERNEL(%s, %s, (%s))\n", j->types.stem, name, spelled);
    else
        text_printf(&j->rows, "CUK_KERNEL_AS(%s, %s, (%s), (%s))\n", j->types.stem, name, target, spelled);
}

static bool depends_on_template(const declaration *kernel, const declarator *p) {
    for (const token *t = p->first; t < p->end; t++)
        if (t->kind == TOKEN_WORD && t != p->name && !is_type_keyword(t) && !is_qualifier(t) &&
            find_token(kernel->head, kernel->first, spell(t, t + 1)))
            return true;
    return false;
}

/* The demangled types with the kernel's names. Where it is safe, a parameter stays as written, and so keeps its size_t.
 */
static declarators name_parameters(const declaration *kernel, bool is_certain, const token *list) {
    const declarators written = read_parameters(kernel->list), demangled = read_parameters(list);
    for (size_t i = 0; i < demangled.count && !find_token(kernel->list, kernel->list->partner, "..."); i++) {
        declarator *p = &demangled.items[i];
        const declarator *own = &written.items[i];
        const token *close = find_token(p->first, p->end, ")"),
                    *place = close && token_in(close - 1, "* &") ? close : p->end;
        const char *named = format("%s %s %s", spell(p->first, place), own->name ? spell(own->name, own->name + 1) : "",
                                   spell(place, p->end));
        const token_list tokens = read_tokens(WHOLE(named), kernel->name->file);
        *p = is_certain && !depends_on_template(kernel, own) ? *own : read_declarator(tokens.first, tokens.end, false);
    }
    return demangled;
}

/* `instance` is as in "void outer::twice<float, 4u>(int, float*)". */
static void add_instance(job *j, const namesakes *all, const token_list *instance) {
    const token *list = instance->end[-1].partner, *arguments = find_token(instance->first, list, "<");
    const declaration *kernel = NULL;
    EACH (const declaration *, d, all->templates)
        if (read_parameters((*d)->list).count == read_parameters(list).count ||
            (!kernel && find_token((*d)->list, (*d)->list->partner, "...")))
            kernel = *d;
    text name = {0}, target = {0};
    const char *obstacle = NULL;
    for (const token *t = instance->first + 1; t < list; t++) {
        if (token_is(t, "{") || token_begins(t, "__nv_dl") || (token_is(t, "::") && token_is(t - 1, ")")))
            obstacle = "a table cannot name a lambda or a local class";
        if (token_is(t, "(") && t[-1].kind == TOKEN_WORD && is_joined(t) && token_is(t->partner + 1, ")")) {
            t = t->partner; /* of &(add(float, float)) */
            continue;
        }
        text_printf(&target, "%s%.*s", target.length && !is_joined(t) ? " " : "", TOKEN_TEXT(t));
        const size_t length = t->kind == TOKEN_NUMBER ? strspn(t->start, "0123456789") : t->length;
        const size_t underscores = t > arguments ? strspn(t->start, "_") : 0;
        if (t + 1 == arguments || (t > arguments && all->instances.count > 1 && t->kind != TOKEN_PUNCTUATION))
            text_printf(&name, "%s%.*s", name.length ? "_" : "", (int)(length - underscores), t->start + underscores);
    }
    if (kernel && is_new(j, kernel, spell(instance->first, instance->end)))
        add_row(j, kernel, string_of(&name), string_of(&target),
                name_parameters(kernel, all->templates.count == 1, list), obstacle);
}

static void add_kernel(job *j, const declaration *kernel) {
    const char *qualified = qualified_name_of(kernel), *name = spell(kernel->name, kernel->name + 1);
    const namesakes *all = namesakes_of(j, qualified);
    if (!is_template(kernel) && is_new(j, kernel, qualified))
        add_row(j, kernel, name, qualified, read_parameters(kernel->list), NULL);
    else if (is_template(kernel) && !all->instances.count && !is_specialization(kernel) && is_new(j, kernel, qualified))
        text_printf(&j->rows,
                    "// %s: write a row for each instance, with its own name and types.\n"
                    "// CUK_KERNEL_AS(%s, %s, (%s<...>), %s)\n",
                    spell(kernel->head, kernel->first), j->types.stem, name, qualified,
                    spell(kernel->list, token_after(kernel->list)));
    else if (all->templates.count && kernel == all->templates.items[0])
        EACH (const token_list, instance, all->instances)
            add_instance(j, all, instance);
}

static void find_instances(job *j, const char *path) {
    const strings found = list_instances(&j->compilers, path);
    EACH (const char *, line, found) {
        const token_list tokens = read_tokens(WHOLE(*line), path);
        const token *list = tokens.end[-1].partner, *arguments = list ? find_token(tokens.first, list, "<") : NULL;
        namesakes *all = arguments ? namesakes_of(j, spell(tokens.first + 1, arguments)) : NULL;
        if (all && (line == found.items || !equal(*line, line[-1])))
            (void)APPEND(all->instances, tokens);
    }
}

static const char *claim_stem(job *j, const char *path) {
    text stem = {0}, key = {0};
    for (const char *name = file_name(path), *dot = strrchr(name, '.'); *name && name != dot; name++) {
        text_append(&stem, isalnum((unsigned char)*name) ? name : "_", 1);
        text_printf(&key, "%c", tolower((unsigned char)stem.bytes[stem.length - 1]));
    }
    const char *owner =
        add_name(&j->stems, WHOLE(string_of(&key)), path) ? path : find_name(&j->stems, WHOLE(string_of(&key)));
    if (!equal(owner, path))
        fail("cudakernels-rows", "%s and %s both have the stem %s, so no row can tell them apart", owner, path,
             string_of(&stem));
    return string_of(&stem);
}

static void add_source(job *j, const char *path) {
    const token_list tokens = preprocess_source(&j->compilers, path);
    enter_source(&j->types, claim_stem(j, path), &tokens);
    j->own_names = j->namesakes = (name_map){0};
    declarations kernels = {0};
    bool has_template = false;
    EACH (const declaration *, d, j->types.all) {
        /* With the toolkit's folder among the -I options, its own kernels come along. */
        if (!(*d)->name || !(*d)->body || (*d)->name->in_system_header ||
            starts_with_any(scope_of(*d), "cub:: thrust:: cuda::"))
            continue;
        namesakes *all = namesakes_of(j, qualified_name_of(*d));
        all->count += !is_specialization(*d);
        if (is_kernel(*d))
            (void)APPEND(kernels, *d);
        if (is_kernel(*d) && is_template(*d) && !is_specialization(*d))
            has_template = APPEND(all->templates, *d) != NULL;
    }
    if (has_template)
        find_instances(j, path);
    text_add(&j->rows, kernels.count && !ends_with(string_of(&j->rows), "\n\n") ? "\n" : "");
    EACH (const declaration *, d, kernels)
        add_kernel(j, *d);
}

static void print_table(void *context) {
    job *j = context;
    EACH (const char *, source, j->sources)
        add_source(j, *source);
    if (!j->rows.length)
        warn("cudakernels-rows", "the sources define no kernel");
    const char *written = string_of(&j->rows);
    const char *switches = "#include <cudakernels/detail/cuda_names.h> /* turns float4 and the like";
    const bool has_two_spellings = strstr(written, "IN_C(") != NULL;
    printf("/* The source's stem, the kernel's name, its parameters. Written by cudakernels-rows. */\n");
    if (j->types.includes.length || j->types.copies.length)
        printf(
            "\n/* The types for C. If a source changes one, change it here too. */\n#ifdef CUK_C_TYPES\n%s%s#endif\n",
            j->types.includes.length ? format("%s off */\n%s%s on */\n", switches, j->types.includes.bytes, switches)
                                     : "",
            string_of(&j->types.copies));
    if (has_two_spellings)
        printf(
            "\n/* A type as C has it, and as the source has it. */\n#ifdef CUK_C_TYPES\n#define IN_C(type, ...) type\n"
            "#else\n#define IN_C(type, ...) __VA_ARGS__\n#endif\n");
    if (printf("%s%s", written, has_two_spellings ? "\n#undef IN_C\n" : "") < 0 || fflush(stdout))
        fail("cudakernels-rows", "cannot write the table");
}

/* Returns false for an argument that it does not take. */
static bool sort_arguments(const strings *arguments, job *j) {
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (*word != '-')
            add_word(&j->sources, word);
        else if (!word[1] || !strchr("IDU", word[1]))
            return fprintf(stderr, "cudakernels-rows takes -I, -D and -U, but not %s\n", word), false;
        else if (word[2] || i + 1 < arguments->count)
            add_word(&j->compilers.options, word[2] ? word : format("%s%s", word, arguments->items[++i]));
        else
            return fprintf(stderr, "cudakernels-rows: %s has no value\n", word), false;
    }
    return j->sources.count > 0;
}

int print_rows(const strings *arguments) {
    enum { MISUSED = 2 };
    EACH (const char *, word, *arguments)
        if (is_one_of(*word, "--help -h"))
            return fputs(usage, stdout) < 0;
    job j = {.types.compilers = &j.compilers};
    if (!sort_arguments(arguments, &j))
        return fputs(usage, stderr), MISUSED;
    start_compilers(&j.compilers);
    const char *failure = attempt(print_table, &j);
    stop_compilers(&j.compilers);
    if (failure)
        fail_with(failure);
    return EXIT_SUCCESS;
}
