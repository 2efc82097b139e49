#include "rows_types.h"

#include <stdlib.h>

/* A declaration that a type may need. */
typedef struct definition {
    const declaration *declared;
    const token *keyword, *tag, *brace; /* of a struct, a union or an enum; each may be null */
    const char *suffix;                 /* that its names have in C. Null unless C has it */
    int packing;                        /* that #pragma pack gives it, or 0 */
    bool is_tried, is_unfinished;
} definition;

/* One of its names. */
typedef struct entry {
    definition *in;
    const token *word;
    const char *scope;
} entry;

/* Where some tokens stand. */
typedef struct context {
    const char *scope, *lead, *suffix; /* the last two go around each name that the tokens declare */
    name_map own;
    const definition *within; /* null in a row */
} context;

/* Of <stddef.h> and <stdint.h>, which a table's header includes. */
static bool is_standard_type(const token *t) {
    token bare = *t;
    bare.start += *t->start == 'u';
    bare.length -= *t->start == 'u';
    return token_in(t, "size_t ptrdiff_t wchar_t") ||
           token_in(&bare, "int8_t int16_t int32_t int64_t intptr_t intmax_t int_fast8_t int_fast16_t int_fast32_t "
                           "int_fast64_t int_least8_t int_least16_t int_least32_t int_least64_t");
}

/* Those of detail/cuda_names.h. */
static bool is_cuda_type(const token *t) {
    token element = *t;
    if (element.length > 4 && (token_holds(t, "4_16a") || token_holds(t, "4_32a")))
        element.length -= strlen("_16a");
    const char count = element.start[--element.length];
    return (count >= '1' && count <= '4' && element.length &&
            token_in(&element, "char uchar short ushort int uint long ulong longlong ulonglong float double")) ||
           token_in(t, "dim3 half half2 __half __half2 nv_bfloat16 nv_bfloat162 __nv_bfloat16 __nv_bfloat162 cuComplex "
                       "cuFloatComplex cuDoubleComplex cudaTextureObject_t cudaSurfaceObject_t");
}

static definition read_definition(const declaration *d) {
    const token *t = skip_attributes(d->first);
    while (is_qualifier(t))
        t = skip_attributes(t + 1);
    const token *tag = skip_attributes(t + 1 + token_in(t + 1, "class struct"));
    const token *brace = token_in(t, "struct union enum class") ? find_token(t, d->end, "{ =") : NULL;
    if (!brace || !opens(brace, "{"))
        return (definition){.declared = d};
    return (definition){d, t, tag->kind == TOKEN_WORD ? tag : NULL, brace, .suffix = NULL};
}

/* `struct box` is only mentioned, unless its members follow. */
static bool is_mention(const definition *d, const token *name) {
    return !d->brace && token_in(name - 1, "struct union enum class");
}

typedef struct packing {
    int now;
    LIST(int) pushed;
} packing;

static void follow_packing(packing *p, const token *t) {
    if (t->kind != TOKEN_DIRECTIVE || !token_begins(t, "#pragma pack"))
        return;
    const char *line = format("%.*s", TOKEN_TEXT(t)), *number = strpbrk(line, "1248");
    if (strstr(line, "push"))
        (void)APPEND(p->pushed, p->now);
    if (strstr(line, "pop") && p->pushed.count)
        p->now = p->pushed.items[--p->pushed.count];
    else if (number || !strstr(line, "push"))
        p->now = number ? (int)strtol(number, NULL, 10) : 0;
}

/* A tag's key ends with #. One that starts with ? is for a name that `using` may have brought out of its namespace. */
void enter_source(c_side *c, const char *stem, const token_list *tokens) {
    c->stem = stem;
    c->all = list_declarations(read_declarations(tokens));
    c->index = (name_map){0};
    packing packed = {0};
    const token *t = tokens->first;
    EACH (const declaration *, d, c->all) {
        while (t < (*d)->head)
            follow_packing(&packed, t++);
        const token_set names = (*d)->list ? (token_set){0} : declared_names(*d);
        definition *made = allocate(1, sizeof *made);
        *made = read_definition(*d);
        made->packing = made->brace ? packed.now : 0;
        EACH (const token *, name, names) {
            if (is_mention(made, *name) || (token_is((*d)->first, "using") && !token_is(*name + 1, "=")))
                continue;
            entry *e = allocate(1, sizeof *e);
            *e = (entry){made, *name, scope_of(*d)};
            const char *key = format("%s%.*s%s", e->scope, TOKEN_TEXT(*name), *name == made->tag ? "#" : "");
            add_name(&c->index, WHOLE(key), e);
            key = format("?%s", key + strlen(e->scope));
            if (!(*name)->in_system_header)
                add_name(&c->index, WHOLE(key), e);
        }
    }
}

static const entry *look_up(const c_side *c, const char *scope, const char *name, bool is_tag) {
    for (int length = (int)strlen(scope); length >= 0; length--) {
        const char *key = format("%.*s%s#", length, scope, name + strspn(name, ":"));
        const entry *found = is_tag ? NULL : find_name(&c->index, key, strlen(key) - 1);
        found = found ? found : find_name(&c->index, WHOLE(key));
        if (found && (!length || (*name != ':' && strchr(":?", scope[length - 1]))))
            return found;
    }
    return *scope == '?' ? NULL : look_up(c, "?", name, is_tag);
}

/* Spaced one way: "const float *x", "float (*rows)[16]". */
static void add_spaced(text *to, const char *word) {
    const bool follows_word = to->length && !strchr(" ([*&<:", to->bytes[to->length - 1]);
    const bool joins = strchr(",;)[]<>:", *word) || (*word == '(' && follows_word && ends_with(to->bytes, ")"));
    text_printf(to, "%s%s", follows_word && !joins ? " " : "", word);
}

/* After `a::b`, or with its template arguments after `a::b<c>::d`. */
static const token *end_of_name(const token *t, const token *end, bool with_arguments) {
    for (t += token_is(t, "::");; t++) {
        const token *closed = with_arguments && token_is(t + 1, "<") ? skip_angles(t + 1, end) : NULL;
        t = closed ? closed : t + 1;
        if (t + 1 >= end || !token_is(t, "::"))
            return t;
    }
}

/* A row stands outside the kernel's namespace. */
static const char *spell_for_cpp(const c_side *c, const char *scope, const token *t, const token *end) {
    text made = {0};
    for (const token *next; t < end; t = next) {
        next = t->kind == TOKEN_WORD && !token_is(t - 1, "::") ? end_of_name(t, end, false) : t + 1;
        const entry *e = look_up(c, scope, spell(t, next), false);
        add_spaced(&made, e ? format("%s%.*s", e->scope, TOKEN_TEXT(e->word)) : spell(t, next));
    }
    return made.bytes;
}

/* C has no enum with a chosen size, so that becomes a typedef. */
static bool is_sized_enum(const definition *d) {
    return d->tag && token_is(d->keyword, "enum") &&
           (token_is(d->tag + 1, ":") || token_in(d->tag - 1, "class struct"));
}

static const char *name_in_c(const entry *e, const char *suffix) {
    const bool has_keyword = e->word == e->in->tag && !is_sized_enum(e->in);
    return format("%s%.*s%s", has_keyword ? format("%.*s ", TOKEN_TEXT(e->in->keyword)) : "", TOKEN_TEXT(e->word),
                  suffix);
}

static void add_include(c_side *c, const char *spelling) {
    if (add_name(&c->headers, WHOLE(spelling), spelling))
        text_printf(&c->includes, "#include %s\n", spelling);
}

static bool holds_data(const declaration *member) {
    return member->kind != DECLARES_NOTHING && !member->list && !is_template(member) &&
           !has_specifier(member, "static using typedef friend static_assert");
}

bool is_empty_class(const c_side *c, const char *scope, const token *name, const token *end) {
    if (token_is(name, "std"))
        return token_in(name + 2, "integral_constant bool_constant true_type false_type");
    const entry *e = look_up(c, scope, spell(name, end_of_name(name, end, false)), false);
    if (!e || e->word != e->in->tag || e->in->declared->kind != DECLARES_CLASS || e->word + 1 != e->in->brace ||
        (end > name + 1 && token_is(end - 2, "::") && find_token(name, end, "<")))
        return false;
    EACH (const declaration *, member, e->in->declared->members)
        if (holds_data(*member) || has_specifier(*member, "virtual"))
            return false;
    return true;
}

static void define(c_side *c, const entry *e);

/* Appends the name of a type or a constant. Behind a pointer, what C cannot have is void. */
static bool add_used_name(c_side *c, text *to, const context *x, const token *first, const token *end) {
    const token *name = first + token_in(first, "struct union enum class"), *next = end;
    while (is_qualifier(next))
        next++;
    const bool is_target = token_is(next, "*") || (!x->within && token_is(next, "&"));
    if (end[-1].kind == TOKEN_WORD && (is_standard_type(end - 1) || (end == name + 1 && is_cuda_type(name)))) {
        add_spaced(to, spell(end - 1, end));
        /* A struct with a pair of halves in it is not trivially copyable. */
        return !x->within || !x->within->brace || is_target ||
               !(token_holds(name, "half2") || token_holds(name, "162"));
    }
    if (!x->within && !is_target && is_empty_class(c, x->scope, name, end))
        return add_spaced(to, "char"), true;
    const entry *e = look_up(c, x->scope, spell(name, end), name != first);
    if (!e && token_in(name, "cudaPitchedPtr cudaExtent cudaPos")) {
        add_include(c, "<cuda_runtime_api.h>");
        add_spaced(to, format("struct %.*s", TOKEN_TEXT(name)));
        return true;
    }
    if (e && !e->in->is_tried)
        define(c, e);
    const bool is_known = e && e->in->suffix && (!e->in->is_unfinished || (is_target && e->word == e->in->tag));
    const char *in_c = is_known ? name_in_c(e, e->in->suffix) : "void";
    const bool differs = !x->within && (!is_known || *e->scope || *e->in->suffix);
    const char *in_cpp = differs ? spell_for_cpp(c, x->scope, first, end) : NULL;
    add_spaced(to, !differs ? in_c : is_known || is_target ? format("IN_C(%s, %s)", in_c, in_cpp) : in_cpp);
    return is_known || is_target;
}

/* Keeps what an attribute does to a layout. C has no alignas for a struct, so that takes GNU's spelling. */
static bool add_attribute(c_side *c, text *to, const context *x, const token *t);

static bool translate(c_side *c, text *to, const context *x, const token *t, const token *end) {
    const bool in_enum = x->within && x->within->brace && token_is(x->within->keyword, "enum");
    bool fits = true;
    for (const token *next; t < end; t = next) {
        next = t + 1;
        const token *own = t->kind == TOKEN_WORD ? find_word(&x->own, t) : NULL;
        /* That of a function pointer's own parameter. */
        const bool is_inner_name =
            !in_enum && token_in(next, ", )") && (is_type_keyword(t - 1) || token_is(t - 1, "*"));
        if (skip_attributes(t) != t) {
            next = t->kind == TOKEN_DIRECTIVE ? next : token_after(t + (t->kind == TOKEN_WORD));
            fits &= !x->within || add_attribute(c, to, x, t);
        } else if (own && (own == t || in_enum)) {
            add_spaced(to, format("%s%.*s%s", x->lead, TOKEN_TEXT(t), x->suffix));
        } else if (token_in(t, "register typename mutable __extension__ __grid_constant__")) {
            continue;
        } else if (token_in(t, "= {") && !in_enum) { /* a member's default value */
            while (next = token_after(t), next < end && !token_in(next, ", ;"))
                t = next;
        } else if (token_is(t, "::") || (t->kind == TOKEN_WORD && !is_qualifier(t) && !is_type_keyword(t) &&
                                         !token_in(t, "sizeof true false") && !is_inner_name)) {
            next = end_of_name(t + token_in(t, "struct union enum class"), end, true);
            fits &= add_used_name(c, to, x, t, next);
        } else {
            const bool is_reference = token_is(t, "&") && !in_enum;
            fits &= !token_in(t, "&& ...") && !(is_reference && x->within);
            add_spaced(to, is_reference ? "*" : token_is(t, "restrict") ? "restrict_" : spell(t, next));
        }
    }
    return fits;
}

static bool add_attribute(c_side *c, text *to, const context *x, const token *t) {
    const token *close = t->kind == TOKEN_DIRECTIVE ? t : token_after(t + 1);
    const token *aligned = find_token(t, close, "alignas __align__ aligned __aligned__");
    if (find_token(t, close, "packed __packed__"))
        add_spaced(to, "__attribute__((packed))");
    if (!aligned || !opens(aligned + 1, "("))
        return !aligned && !find_token(t, close, "mode __mode__ vector_size __vector_size__");
    add_spaced(to, "__attribute__((aligned(");
    const bool fits = translate(c, to, x, aligned + 2, aligned[1].partner);
    text_add(to, ")))");
    return fits;
}

static token_set own_names(const definition *d) {
    token_set own = {0};
    const token_set names = declared_names(d->declared);
    EACH (const token *, name, names)
        if (!is_mention(d, *name) && *name != d->tag)
            (void)APPEND(own, *name);
    for (const token *t = d->brace; t && is_sized_enum(d) && t < d->brace->partner;
         t = t == d->brace ? t + 1 : token_after(t))
        if (token_in(t, "{ ,"))
            (void)APPEND(own, t + 1);
    return own;
}

/* Whether the member would keep C from copying the struct byte by byte. */
static bool is_special(const definition *d, const declaration *member) {
    const token *t = member->list + 1 + token_is(member->list + 1, "const");
    const bool takes_own = d->tag && tokens_equal(t, d->tag) && token_in(t + 1 + token_is(t + 1, "const"), "& &&");
    return has_specifier(member, "virtual ~") ||
           (takes_own && (tokens_equal(member->name, d->tag) || token_is(member->name + 1, "=")));
}

static bool copy(c_side *c, text *to, const definition *d, const char *suffix, int depth);

static bool copy_members(c_side *c, text *to, const definition *d, int depth) {
    bool fits = true, has_data = false;
    EACH (const declaration *, member, d->declared->members) {
        if (!holds_data(*member)) {
            fits &= !(*member)->list || !is_special(d, *member);
            continue;
        }
        const definition inner = read_definition(*member);
        text_printf(to, "\n%*s", 4 * depth + 4, "");
        fits &= copy(c, to, &inner, "", depth + 1);
        has_data = true;
    }
    text_printf(to, "\n%*s}", 4 * depth, "");
    return fits && has_data;
}

static bool copy(c_side *c, text *to, const definition *d, const char *suffix, int depth) {
    const declaration *whole = d->declared;
    context x = {scope_of(whole), "", suffix, .within = d};
    const token_set names = own_names(d);
    EACH (const token *, name, names)
        keep_word(&x.own, *name);
    const bool is_typedef = has_specifier(whole, "typedef");
    if (!d->brace && (depth || is_typedef))
        return translate(c, to, &x, whole->first, whole->end);
    if (!d->brace) {
        const token *name = names.items[0]; /* NOLINT(clang-analyzer-core.NullDereference): it was found by one */
        const bool is_alias = token_is(whole->first, "using");
        text_printf(to, is_alias ? "typedef" : "enum { %.*s%s =", TOKEN_TEXT(name), suffix);
        const bool fits = names.count == 1 && token_is(name + 1, "=") && translate(c, to, &x, name + 2, whole->end - 1);
        text_printf(to, is_alias ? " %.*s%s;" : " };", TOKEN_TEXT(name), suffix);
        return fits && (is_alias ? !find_token(name, whole->end, "( [") : has_specifier(whole, "const constexpr"));
    }
    const token *head_end = d->tag ? d->tag : d->brace, *tail = d->brace->partner + 1;
    const char *tag = d->tag ? format(" %.*s%s", TOKEN_TEXT(d->tag), suffix) : "";
    bool fits = !token_is(d->keyword, "class") && !whole->head->in_system_header;
    if (d->tag && is_sized_enum(d)) {
        text_add(to, d->tag + 1 == d->brace ? "typedef int" : "typedef");
        fits &= !depth && !is_typedef && translate(c, to, &x, d->tag + 2, d->brace);
        text_printf(to, "%s;\nenum {", tag);
        x.lead = d->tag == d->keyword + 1 ? "" : format("%.*s_", TOKEN_TEXT(d->tag));
    } else {
        text_printf(to, "%s%.*s", is_typedef ? "typedef " : "", TOKEN_TEXT(d->keyword));
        fits &= skip_attributes(d->keyword + 1) + (d->tag != NULL) == d->brace &&
                translate(c, to, &x, d->keyword + 1, head_end);
        text_printf(to, "%s {", tag);
    }
    fits = fits && (token_is(d->keyword, "enum") ? d->brace + 2 < tail && translate(c, to, &x, d->brace + 1, tail)
                                                 : copy_members(c, to, d, depth));
    /* A variable of the type stays behind. */
    fits = fits && translate(c, to, &x, tail, depth || is_typedef ? whole->end - 1 : skip_attributes(tail));
    text_add(to, ";");
    return fits;
}

/* Whether C has its names for nothing else. With `keeps`, they are now taken. */
static bool claim(c_side *c, const definition *d, const char *suffix, const char *meaning, bool keeps) {
    token_set names =
        d->tag && token_in(d->tag - 1, "class struct") && is_sized_enum(d) ? (token_set){0} : own_names(d);
    if (d->tag)
        (void)APPEND(names, d->tag);
    bool is_free = true;
    EACH (const token *, name, names) {
        const char *key =
            format("%.*s%s%s", TOKEN_TEXT(*name), suffix, *name == d->tag && !is_sized_enum(d) ? "#" : "");
        const char *earlier = find_name(&c->taken, WHOLE(key));
        is_free &= !earlier || equal(earlier, meaning);
        if (keeps)
            add_name(&c->taken, WHOLE(key), meaning);
    }
    return is_free;
}

/* The same for a header, which also must define nothing that a linker would find twice. */
static bool claim_header(c_side *c, const char *path, bool keeps) {
    bool fits = true;
    EACH (const declaration *, d, c->all) {
        if (!equal((*d)->head->file, path))
            continue;
        const definition read = read_definition(*d);
        const bool has_symbol = (*d)->list ? (*d)->body != NULL : !read.brace && own_names(&read).count;
        fits &= !has_symbol || has_specifier(*d, "static inline __inline __inline__ typedef extern using constexpr");
        /* `typedef struct box box;` may stand beside the definition, and in several headers. */
        fits &= (*d)->list || (!read.brace && has_specifier(*d, "struct union")) ||
                claim(c, &read, "", spell((*d)->head, (*d)->end), keeps);
    }
    return fits;
}

/* C files may include that header themselves, and a copy would then be a second definition. */
static bool include_header(c_side *c, const entry *e) {
    const char *path = e->in->declared->head->file, *spelling = format("\"%s\"", path);
    const bool is_new = !find_name(&c->headers, WHOLE(spelling));
    if (!ends_with(path, ".h") || e->word->in_system_header || *e->scope || (is_new && !claim_header(c, path, false)) ||
        !is_known_to_c(c->compilers, path, name_in_c(e, "")))
        return false;
    if (is_new)
        claim_header(c, path, true);
    add_include(c, spelling);
    return true;
}

/* Where another source has another type of the same name, this one's gets the source's stem after it. */
static void define(c_side *c, const entry *e) {
    definition *d = e->in;
    d->is_tried = true;
    d->suffix = is_template(d->declared) ? NULL : "";
    d->is_unfinished = d->suffix && !include_header(c, e);
    for (unsigned number = 1; d->is_unfinished; number++) {
        text made = {0};
        if (!copy(c, &made, d, d->suffix, 0)) {
            d->suffix = NULL;
        } else if (!claim(c, d, d->suffix, made.bytes, false)) {
            d->suffix = number == 1 ? format("_%s", c->stem) : format("_%s_%u", c->stem, number);
            continue;
        } else if (claim(c, d, d->suffix, made.bytes, true) && add_name(&c->taken, WHOLE(made.bytes), made.bytes)) {
            text_printf(&c->copies, "%s%s\n%s", d->packing ? format("#pragma pack(push, %d)\n", d->packing) : "",
                        made.bytes, d->packing ? "#pragma pack(pop)\n" : "");
        }
        d->is_unfinished = false;
    }
}

bool spell_parameter(c_side *c, text *to, const char *scope, const declarator *p) {
    context x = {scope, "", "", .within = NULL};
    if (p->name)
        keep_word(&x.own, p->name);
    return translate(c, to, &x, p->first, p->end);
}
