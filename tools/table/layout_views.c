#include "layout_views.h"

#include "../read/declarations.h"

/* Beyond these, members go unchecked, so that one huge struct does not slow every calling file's compile. */
enum { DEEPEST = 12, MOST_ITEMS = 512 };

/* The start of a declaration: `const struct box`, `real` or `unsigned long`. */
typedef struct specifier {
    const token *keyword, *name, *body; /* struct, union or enum; its tag, or a typedef's name; its { */
    const token *end;
    bool is_number; /* with none of these, it is void or a typeof */
} specifier;

/* A type as a declaration gives it. The levels are what the declarator adds, from the outside in: "[[*" for
   `*name[2][3]`, and "*[" for `(*name)[2]`. A ? has no size: it is a function, a bit-field or a flexible array. */
typedef struct alias {
    specifier type;
    const token *name;
    const char *levels;
    bool certain; /* once it is resolved: every caller follows the same typedefs */
} alias;

typedef struct view_item {
    const char *call; /* of a macro of detail/layout.h */
    unsigned views;
    bool is_part;
    const token *member; /* that ends a part's path, or null */
} view_item;

static specifier read_specifier(const token *t, const token *end) {
    specifier s = {0};
    bool has_type = false;
    for (t = skip_attributes(t); t < end && t->kind == TOKEN_WORD; t = skip_attributes(t)) {
        if (token_in(t, "typeof __typeof__ __typeof _Atomic") && token_is(t + 1, "(")) {
            t = token_after(t + 1);
        } else if (is_qualifier(t)) {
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

static const char *read_levels(const token *first, const token *end) {
    const char *enclosed = "", *levels = "";
    for (const token *t = skip_attributes(first); t < end && *levels != '?'; t = skip_attributes(token_after(t))) {
        const token *after_star = opens(t, "(") && token_is(t + 1, "*") ? t + 2 : NULL;
        while (after_star && after_star->kind == TOKEN_WORD)
            after_star++;
        if (after_star && after_star == t->partner && !*enclosed)
            enclosed = "*";
        else if (token_in(t, ": (") || (token_is(t, "[") && token_in(t + 1, "] 0")))
            levels = "?";
        else if (token_in(t, "* ["))
            levels = format("%c%s", *t->start, levels);
    }
    return format("%s%s", enclosed, levels);
}

static void note_typedefs(c_types *types, const declaration *d) {
    if (!has_specifier(d, "typedef"))
        return;
    for (const token *t = d->first; t < d->end; t = token_is(t, "{") ? token_after(t) : t + 1)
        if (t->kind == TOKEN_WORD && !token_in(t - 1, "struct union enum"))
            keep_word(&types->words_of_typedefs, t);
    const specifier type = read_specifier(d->first, d->end);
    for (const token *t = type.end; t < d->end;) {
        const declarator next = read_declarator(t, d->end, true);
        alias *a = allocate(1, sizeof *a);
        *a = (alias){type, next.name, .levels = read_levels(t, next.next)};
        if (a->name)
            add_name(&types->typedefs, TOKEN_NAME(a->name), a);
        t = next.next + 1;
    }
}

c_types find_c_types(const token_list *tokens, const originals *files) {
    c_types types = {.files = files};
    const declarations all = list_declarations(read_declarations(tokens));
    EACH (const declaration *, item, all) {
        const declaration *d = *item;
        note_typedefs(&types, d);
        for (const token *t = d->first; t < (d->list && d->body ? d->body : d->end); t++) {
            const token *tag =
                t->kind == TOKEN_WORD && token_in(t, "struct union enum") ? skip_attributes(t + 1) : NULL;
            if (tag && tag->kind == TOKEN_WORD && token_in(tag + 1, "{ :"))
                keep_word(&types.tags, tag);
        }
    }
    return types;
}

static const char *spell_type(const specifier *s) {
    return s->keyword ? format("%.*s %.*s", TOKEN_TEXT(s->keyword), TOKEN_TEXT(s->name)) : spell(s->name, s->name + 1);
}

static bool is_pointer(const specifier *s, const declarator *p) {
    return strpbrk(read_levels(s->end, p->end), "*?") != NULL;
}

/* A name that starts with _ may be the compiler's own. */
const char *find_unknown_type(const c_types *types, const declarator *p) {
    const specifier s = read_specifier(p->first, p->end);
    if (!s.name || s.body || (s.keyword && (is_pointer(&s, p) || find_word(&types->tags, s.name))))
        return NULL;
    return !s.keyword && (*s.name->start == '_' || find_word(&types->words_of_typedefs, s.name)) ? NULL
                                                                                                 : spell_type(&s);
}

/* Follows its typedefs, as far as the first pointer, array, struct or number. */
static alias resolve(const c_types *types, alias a, bool certain) {
    for (unsigned depth = 0; !*a.levels; depth++) {
        const token *written = a.type.name ? a.type.name : a.type.keyword;
        certain = certain && (!written || is_certain(types->files, written));
        const token *tag = a.type.keyword && !a.type.body && written ? find_word(&types->tags, written) : NULL;
        const alias *next = a.type.name && !a.type.keyword ? find_word(&types->typedefs, a.type.name) : NULL;
        if (tag) {
            a.type.body = tag + 1;
            certain = certain && is_certain(types->files, tag);
        }
        if (!next || depth > 2 * DEEPEST)
            break;
        a = *next;
        certain = certain && is_certain(types->files, a.name);
    }
    a.certain = certain;
    return a;
}

/* What a type's name cannot show, the compiler is asked. Null for a type that has no size. */
static const char *kind_of(const alias *a) {
    if (*a->levels)
        return *a->levels == '[' ? "CUK__ARRAY" : *a->levels == '*' ? "CUK__POINTER" : NULL;
    if (a->type.keyword && !(a->type.name && token_in(a->type.name, "cuk_half cuk_bfloat16")))
        return !a->type.body ? NULL : token_is(a->type.keyword, "enum") ? "CUK__INTEGER" : "CUK__STRUCT";
    return a->type.is_number || a->type.name ? "CUK__OTHER" : NULL;
}

static bool has_members(const alias *a) {
    return !*a->levels && a->type.body && !token_is(a->type.keyword, "enum");
}

/* Through one type that a row names. */
typedef struct walk {
    c_types *types;
    const char *name; /* "struct box" */
    token_set members;
    unsigned item_count;
} walk;

typedef struct position {
    const char *path; /* ".cells[0]" */
    bool exists;      /* in every caller */
    bool indirect;    /* it is reached through a pointer, and so has no offset */
    unsigned depth;
} position;

static void describe_inside(walk *w, alias type, position at);

/* With no member, it is an element. */
static void describe_part(walk *w, const token *member, alias type, position at) {
    const char *kind = kind_of(&type);
    if (!kind || at.depth++ > DEEPEST || w->item_count++ > MOST_ITEMS)
        return;
    at.path = member ? format("%s.%.*s", at.path, TOKEN_TEXT(member)) : format("%s[0]", at.path);
    const bool has_offset = !at.indirect && *at.path == '.';
    const char *call =
        format("CUK__%s_ITEM(%s, %s, %s)", has_offset ? "MEMBER" : "TARGET", w->name, at.path + has_offset, kind);
    (void)APPEND(w->types->items, (view_item){call, OWN_VIEW | (at.exists ? CALLERS_VIEW : 0), true, member});
    describe_inside(w, type, at);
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
            const declarator d = read_declarator(t, body->partner, true);
            const alias member = {type, d.name, .levels = read_levels(t, d.next)};
            position inner = at;
            inner.exists = at.exists && is_certain(w->types->files, d.name ? d.name : type.body ? type.keyword : t);
            if (is_member && d.name && !is_padding(d.name)) {
                (void)APPEND(w->members, d.name);
                describe_part(w, d.name, resolve(w->types, member, inner.exists), inner);
            } else if (!d.name && !type.name && has_members(&member) && inner.depth++ <= DEEPEST) {
                describe_members(w, type.body, inner);
            }
            t = d.next + 1;
        } while (token_is(t - 1, ",") && t < body->partner);
    }
}

/* A pointer within a struct is followed only to a number, since structs may point to each other without end. */
static void describe_inside(walk *w, alias type, position at) {
    at.exists &= type.certain;
    if (has_members(&type)) {
        describe_members(w, type.type.body, at);
    } else if (*type.levels) {
        const bool is_pointer = *type.levels++ == '*';
        const alias element = resolve(w->types, type, at.exists);
        at.indirect |= is_pointer;
        at.exists &= !is_pointer || element.certain || !has_members(&element);
        if (!is_pointer || !strchr(at.path, '.') || !has_members(&element))
            describe_part(w, NULL, element, at);
    }
}

/* Whether another branch of an #if is likely to leave it incomplete. That takes a tag, and ours are always complete. */
static bool may_be_opaque(const alias *a) {
    return has_members(a) && a->type.name && !token_begins(a->type.name, "cuk_");
}

token_set describe_type(c_types *types, const declarator *p) {
    const specifier s = read_specifier(p->first, p->end);
    if (!s.name || s.body)
        return (token_set){0};
    const char *name = spell_type(&s);
    walk *w = place_value(&types->described, WHOLE(name), sizeof *w);

    /* Whether a caller has this type depends on where it is declared. */
    const token *declared = find_word(&types->tags, s.name);
    const alias *named = s.keyword ? NULL : find_word(&types->typedefs, s.name);
    declared = s.keyword ? declared : named ? named->name : NULL;
    const alias start = {.type = {.keyword = s.keyword, .name = declared ? declared : s.name}, .levels = ""};
    const alias type = resolve(types, start, true);
    if (w->name || !kind_of(&type))
        return w->members;

    *w = (walk){.types = types, .name = name};
    const bool is_ours = token_begins(s.name, "cuk_"), has_size = !may_be_opaque(&type) || !is_pointer(&s, p);
    const bool exists =
        declared && !declared->in_system_header && !is_ours &&
        (type.certain ||
         (has_size && (find_word(&types->files->plain_words, s.name) || is_certain(types->files, declared))));
    (void)APPEND(types->items, (view_item){.call = format("CUK__TYPE_ITEM(%s, %s)", name, kind_of(&type)),
                                           .views = OWN_VIEW | (exists ? CALLERS_VIEW : 0)});
    if (!is_ours)
        describe_inside(w, type, (position){.path = "", .exists = exists});
    return w->members;
}

/* A parameter's first brackets only make a pointer. */
static void add_lengths(c_types *types, const row *r, size_t index, const declarator *p, unsigned view) {
    bool is_inner = r->kind == ROW_VARIABLE;
    unsigned count = 0;
    for (const token *t = p->first; t < p->end; t = token_after(t)) {
        const bool has_length = opens(t, "[") && t->partner > t + 1;
        if (has_length && is_inner && (view == OWN_VIEW || !find_token(t, t->partner, "sizeof")))
            (void)APPEND(types->items, (view_item){.call = format("CUK__LENGTH_ITEM(\"%s#%zu#%u\", %s)", r->id, index,
                                                                  count, spell(t + 1, t->partner)),
                                                   .views = view});
        count += has_length && is_inner;
        is_inner |= token_in(t, "( [") && !takes_operand(t - 1);
    }
}

void describe_lengths(c_types *types, const row *r) {
    for (size_t i = 0; i < r->types.count; i++)
        add_lengths(types, r, i, &r->types.items[i], OWN_VIEW);

    /* A caller's macros apply to the row as it is written. Numbers are the same for all. */
    const token *macro = find_plain_row(types->files, r), *last = macro ? macro[1].partner - 1 : NULL;
    declarators written = {0};
    if (macro && r->kind == ROW_KERNEL && opens(last, ")"))
        written = read_parameters(last->partner);
    else if (macro && r->kind == ROW_VARIABLE)
        (void)APPEND(written,
                     (declarator){.first = token_is(macro, "CUK_VARIABLE_AS") ? token_after(macro + 6) : macro + 6,
                                  .end = last + 1});
    for (size_t i = 0; written.count == r->types.count && i < written.count; i++) {
        bool has_name = false;
        for (const token *t = find_token(written.items[i].first, written.items[i].end, "[");
             t && t < written.items[i].end; t++)
            has_name |= t->kind == TOKEN_WORD;
        if (has_name)
            add_lengths(types, r, i, &written.items[i], CALLERS_VIEW);
    }
}

/* A file that has a macro with a member's name cannot name that member, so it describes whole types alone. */
const char *define_items(const c_types *types, unsigned view) {
    text whole = {0}, all = {0}, macros = {0};
    name_map members = {0};
    EACH (const view_item, item, types->items) {
        if (!(item->views & view))
            continue;
        text_printf(&all, "    %s \\\n", item->call);
        if (!item->is_part)
            text_printf(&whole, "    %s \\\n", item->call);
        if (item->member && keep_word(&members, item->member))
            text_printf(&macros, " \\\n    || defined(%.*s)", TOKEN_TEXT(item->member));
    }
    if (!all.length)
        return NULL;
    return format("#if 0%s\n#define CUK__VIEW_ITEMS \\\n%s\n#else\n#define CUK__VIEW_ITEMS \\\n%s\n#endif\n",
                  string_of(&macros), whole.bytes, all.bytes);
}
