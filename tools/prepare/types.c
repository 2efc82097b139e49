#include "types.h"

#include <stdlib.h>

/* Beyond these, members go unchecked, so that one huge struct does not slow every calling file's compile. */
enum { DEEPEST = 12, MOST_FACTS = 512 };

/* The start of a declaration: `const struct box`, `real` or `unsigned long`. */
typedef struct specifier {
    const token *keyword, *name, *body; /* struct, union or enum; its tag, or a typedef's name; its { */
    const token *end;
    bool is_number; /* with none of these, it is void or a typeof */
} specifier;

/* The rest: `*name[2][3]`. */
typedef struct declarator {
    const token *name, *end;
    unsigned pointers, arrays;
    bool hides_target; /* a pointer in parentheses, to a function or an array */
    bool has_no_size;  /* a function, a bit-field or a flexible array */
} declarator;

typedef struct alias {
    specifier type;
    declarator shape;
} alias;

static specifier read_specifier(const token *t, const token *end) {
    specifier s = {0};
    bool has_type = false;
    for (t = skip_attributes(t); t < end && t->kind == TOKEN_WORD; t = skip_attributes(t)) {
        if (token_in(t, "typeof __typeof__ __typeof _Atomic") && token_is(t + 1, "(")) {
            t = token_after(t + 1);
        } else if (is_qualifier(t) || token_is(t, "typedef")) {
            t++;
            continue;
        } else if (is_type_keyword(t)) {
            s.is_number = !token_is(t++, "void");
        } else if (has_type) {
            break;
        } else if (token_in(t, "struct union enum")) {
            s.keyword = t;
            t = skip_attributes(t + 1);
            s.name = t->kind == TOKEN_WORD ? t++ : NULL;
            s.body = token_is(t, "{") && t->partner ? t : NULL;
            t = s.body ? token_after(t) : t;
        } else {
            s.name = t++;
        }
        has_type = true;
    }
    s.end = t;
    return s;
}

static declarator read_declarator(const token *first, const token *end) {
    declarator d = {.end = first};
    while (d.end < end && !token_in(d.end, ", ;"))
        d.end = token_after(d.end);
    d.name = find_declared_name(first, d.end, true);
    for (const token *t = skip_attributes(first); t < d.end; t = skip_attributes(token_after(t))) {
        d.pointers += token_is(t, "*");
        d.arrays += token_is(t, "[");
        d.has_no_size |= token_in(t, ": (") || (token_is(t, "[") && token_in(t + 1, "] 0"));
        if (token_is(t, "(") && token_is(t + 1, "*") && token_is(t + 2 + (d.name != NULL), ")"))
            return (declarator){d.name, d.end, .pointers = 1, .hides_target = true};
        if (token_in(t, ": ("))
            break;
    }
    return d;
}

static void note_typedefs(c_types *types, const declaration *d) {
    bool is_typedef = false;
    for (const token *t = d->first; t < d->end; t = token_after(t))
        is_typedef |= token_is(t, "typedef");
    if (!is_typedef)
        return;
    for (const token *t = d->first; t < d->end; t = token_is(t, "{") ? token_after(t) : t + 1)
        if (t->kind == TOKEN_WORD && !token_in(t - 1, "struct union enum"))
            keep_word(&types->words_of_typedefs, t);
    const specifier type = read_specifier(d->first, d->end);
    for (const token *t = type.end; t < d->end;) {
        alias *a = allocate(1, sizeof *a);
        *a = (alias){type, read_declarator(t, d->end)};
        t = a->shape.end + 1;
        if (!a->shape.name || !add_name(&types->typedefs, a->shape.name->start, a->shape.name->length, a))
            free(a);
    }
}

c_types find_c_types(const token_list *tokens, const originals *files) {
    c_types types = {.files = files};
    declaration_list all = find_declarations(tokens);
    for (const declaration *d = all.items; d && d < all.items + all.count; d++) {
        note_typedefs(&types, d);
        for (const token *t = d->first; t < (d->body ? d->body : d->end); t++) {
            const token *tag =
                t->kind == TOKEN_WORD && token_in(t, "struct union enum") ? skip_attributes(t + 1) : NULL;
            if (tag && tag->kind == TOKEN_WORD && token_in(tag + 1, "{ :"))
                keep_word(&types.tags, tag);
        }
    }
    free_declarations(&all);
    return types;
}

void free_c_types(c_types *types) {
    for (described_type *next; types->first; types->first = next) {
        next = types->first->next;
        free(types->first->name.bytes);
        free(types->first->facts.bytes);
        free(types->first->certain_facts.bytes);
        free(types->first->members.bytes);
        free(types->first);
    }
    free_values(&types->typedefs);
    free_names(&types->typedefs);
    free_names(&types->tags);
    free_names(&types->words_of_typedefs);
    free_names(&types->described);
}

static void spell_type(text *to, const specifier *s) {
    if (s->keyword)
        text_printf(to, "%.*s ", TOKEN_TEXT(s->keyword));
    text_printf(to, "%.*s", TOKEN_TEXT(s->name));
}

static bool is_pointer(const specifier *s, const parameter *p) {
    const declarator d = read_declarator(s->end, p->end);
    return d.pointers || d.has_no_size;
}

/* A name that starts with _ may be the compiler's own. */
bool is_known_type(const c_types *types, const parameter *p, text *name) {
    const specifier s = read_specifier(p->first, p->end);
    if (!s.name || s.body || (s.keyword && (is_pointer(&s, p) || find_word(&types->tags, s.name))))
        return true;
    if (!s.keyword && (*s.name->start == '_' || find_word(&types->words_of_typedefs, s.name)))
        return true;
    spell_type(name, &s);
    return false;
}

/* A type with its typedefs followed, as far as the first pointer, array, struct or number. */
typedef struct resolved {
    alias is;
    bool certain; /* every caller follows the same typedefs */
} resolved;

static resolved resolve(const c_types *types, alias a, bool certain) {
    for (unsigned depth = 0; !a.shape.pointers && !a.shape.arrays && !a.shape.has_no_size; depth++) {
        const token *written = a.type.name ? a.type.name : a.type.keyword;
        certain = certain && (!written || is_certain(types->files, written));
        const token *tag = a.type.keyword && !a.type.body && written ? find_word(&types->tags, written) : NULL;
        const alias *next = a.type.name && !a.type.keyword ? find_word(&types->typedefs, a.type.name) : NULL;
        if (tag) {
            a.type.body = tag + 1;
            return (resolved){a, certain && is_certain(types->files, tag)};
        }
        if (!next || depth > 2 * DEEPEST)
            break;
        a = *next;
        certain = certain && is_certain(types->files, a.shape.name);
    }
    return (resolved){a, certain};
}

/* What a type's name cannot show, the compiler is asked. Null for a type that has no size. */
static const char *nature_of(const alias *a) {
    if (a->shape.has_no_size)
        return NULL;
    if (a->shape.arrays || a->shape.pointers)
        return a->shape.arrays ? "CUK__ARRAY" : "CUK__POINTER";
    if (a->type.keyword && !(a->type.name && token_in(a->type.name, "cuk_half cuk_bfloat16")))
        return !a->type.body ? NULL : token_is(a->type.keyword, "enum") ? "CUK__INTEGER" : "CUK__STRUCT";
    return a->type.is_number || a->type.name ? "CUK__OTHER" : NULL;
}

static bool has_members(const alias *a) {
    return !a->shape.pointers && !a->shape.arrays && a->type.body && !token_is(a->type.keyword, "enum");
}

typedef struct walk {
    const c_types *types;
    described_type *root;
    text path;
    unsigned fact_count;
} walk;

typedef struct position {
    bool exists;   /* in every caller */
    bool indirect; /* it is reached through a pointer, and so has no offset */
    unsigned depth;
} position;

static void describe_inside(walk *w, resolved type, position at);

static void describe_part(walk *w, const char *step, size_t length, resolved type, position at) {
    const size_t before = w->path.length;
    if (!nature_of(&type.is) || at.depth++ > DEEPEST || w->fact_count++ > MOST_FACTS)
        return;
    text_printf(&w->path, "%s%.*s", *step == '[' ? "" : ".", (int)length, step);
    const bool has_offset = !at.indirect && *w->path.bytes == '.';
    for (text *to = &w->root->facts; to; to = to == &w->root->facts && at.exists ? &w->root->certain_facts : NULL)
        text_printf(to, "    %s(%s, %s, %s) \\\n", has_offset ? "CUK__MEMBER_FACT" : "CUK__TARGET_FACT",
                    w->root->name.bytes, w->path.bytes + has_offset, nature_of(&type.is));
    describe_inside(w, type, at);
    w->path.bytes[w->path.length = before] = '\0';
}

/* Two definitions may fill their gaps differently, and no harm is done. */
static bool is_padding(const token *name) {
    token bare = *name;
    for (; bare.length && *bare.start == '_'; bare.length--)
        bare.start++;
    while (bare.length && strchr("0123456789_", bare.start[bare.length - 1]))
        bare.length--;
    return bare.length && token_in(&bare, "pad padding reserved unused");
}

static void describe_members(walk *w, const token *body, position at) {
    for (const token *t = body + 1; t < body->partner;) {
        const specifier type = read_specifier(t, body->partner);
        const bool is_member = !type.name || !token_in(type.name, "_Static_assert static_assert");
        t = type.end;
        do {
            const declarator d = read_declarator(t, body->partner);
            position inner = at;
            inner.exists = at.exists && is_certain(w->types->files, d.name ? d.name : type.body ? type.keyword : t);
            const resolved member = resolve(w->types, (alias){type, d}, inner.exists);
            if (is_member && d.name && !is_padding(d.name)) {
                text_printf(&w->root->members, "%.*s ", TOKEN_TEXT(d.name));
                describe_part(w, d.name->start, d.name->length, member, inner);
            } else if (!d.name && !type.name && has_members(&member.is) && inner.depth++ <= DEEPEST) {
                describe_members(w, type.body, inner);
            }
            t = d.end + 1;
        } while (token_is(t - 1, ",") && t < body->partner);
    }
}

/* A pointer within a struct is followed only to a number, since structs may point to each other without end. */
static void describe_inside(walk *w, resolved type, position at) {
    at.exists &= type.certain;
    declarator *shape = &type.is.shape;
    if (has_members(&type.is)) {
        describe_members(w, type.is.type.body, at);
    } else if (shape->arrays || (shape->pointers && !shape->hides_target)) {
        const bool is_pointer = !shape->arrays;
        *(is_pointer ? &shape->pointers : &shape->arrays) -= 1;
        const resolved element = resolve(w->types, type.is, at.exists);
        at.indirect |= is_pointer;
        at.exists &= !is_pointer || element.certain || !has_members(&element.is);
        if (!is_pointer || !strchr(w->path.bytes, '.') || !has_members(&element.is))
            describe_part(w, "[0]", strlen("[0]"), element, at);
    }
}

const described_type *describe_type(c_types *types, const parameter *p) {
    const specifier s = read_specifier(p->first, p->end);
    if (!s.name || s.body)
        return NULL;
    text name = {0};
    spell_type(&name, &s);
    const described_type *known = find_name(&types->described, name.bytes, name.length);

    /* Whether a caller has this type depends on where it is declared. */
    const token *declared = find_word(&types->tags, s.name);
    const alias *named = s.keyword ? NULL : find_word(&types->typedefs, s.name);
    declared = s.keyword ? declared : named ? named->shape.name : NULL;
    const alias start = {.type = {.keyword = s.keyword, .name = declared ? declared : s.name}};
    const resolved type = resolve(types, start, true);
    if (known || !nature_of(&type.is)) {
        free(name.bytes);
        return known;
    }

    described_type *root = allocate(1, sizeof *root);
    *root = (described_type){.name = name, .next = types->first};
    types->first = root;
    add_name(&types->described, name.bytes, name.length, root);
    const bool is_ours = token_begins(s.name, "cuk_"), has_size = !has_members(&type.is) || !is_pointer(&s, p);
    const bool exists =
        declared && !declared->in_system_header && !is_ours &&
        (type.certain || (has_size && (is_in_plain_row(types->files, s.name) || is_certain(types->files, declared))));
    text_printf(&root->facts, "    CUK__TYPE_FACT(%s, %s) \\\n", name.bytes, nature_of(&type.is));
    text_add(&root->certain_facts, exists ? root->facts.bytes : "");
    text_add(&root->members, "");
    walk w = {.types = types, .root = root};
    text_add(&w.path, "");
    if (!is_ours)
        describe_inside(&w, type, (position){.exists = exists});
    free(w.path.bytes);
    return root;
}
