#include "prune.h"

#include "../read/declarations.h"
#include "../read/edits.h"

/* How the code that is kept uses a name. Only the project's code counts for CALLED: a library has its own `clear`.
   AS_FUNCTION is any call, or the project's mention of a name that is not one of its local variables. */
enum { MENTIONED = 1, CALLED = 2, MEASURED = 4, LAUNCHED = 8, QUALIFIES = 16, BY_HOST = 32, AS_FUNCTION = 64 };
enum { IN_EVERY_WAY = 2 * AS_FUNCTION - 1 };

/* What the compiler uses with no mention of it, and what the source pass writes. */
static const char implied[] =
    "std initializer_list begin end type_info nullptr_t align_val_t nothrow_t "
    "bad_array_new_length strong_ordering weak_ordering partial_ordering source_location "
    "cuk__cpu cuk__printf fail use shared dynamic_shared bound bounded unbounded first configure require_launched stub "
    "signature "
    "require_bound is_in_kernel this_block by spin turn twin no_twin runs_in_lockstep call_twin";

/* A declaration that is kept once one of its names is used in one of its ways, and its gates are open. */
typedef struct candidate {
    const declaration *declared;
    token_set names; /* with none, the gates alone decide */
    unsigned ways;
    const token *space, *owner; /* the gates: its outermost namespace and its class must be used. Each may be null */
    bool is_projects, is_kept;
    bool keeps_head; /* of a member that is part of its class's type. Only its body depends on its use */
} candidate;

typedef struct usage {
    unsigned ways;
    LIST(candidate *) waiting;
    bool is_class, is_namespace, runs_on_device;
} usage;

typedef struct pruner {
    const pass_options *options;
    const token *source, *source_end;
    name_map usages;
    LIST(candidate *) candidates, unread;
} pruner;

static usage *usage_of(pruner *p, const token *name) {
    return place_value(&p->usages, TOKEN_NAME(name), sizeof(usage));
}

static void keep_if_needed(pruner *p, candidate *c) {
    bool is_used = c->ways && !c->names.count;
    for (size_t i = 0; i < c->names.count && !is_used && !c->is_kept; i++)
        is_used = (usage_of(p, c->names.items[i])->ways & c->ways) != 0;
    if (c->is_kept || !is_used || (c->space && !(usage_of(p, c->space)->ways & QUALIFIES)) ||
        (c->owner && !usage_of(p, c->owner)->ways))
        return;
    c->is_kept = true;
    (void)APPEND(p->unread, c);
}

static void use_name(pruner *p, const char *name, size_t length, unsigned ways) {
    usage *u = place_value(&p->usages, name, length, sizeof(usage));
    if (!(ways & ~u->ways))
        return;
    u->ways |= ways;
    EACH (candidate *, c, u->waiting)
        keep_if_needed(p, *c);
}

static void use_names(pruner *p, const char *names) {
    for (size_t length; (length = strcspn(names, " ")) != 0; names += length + (names[length] != '\0'))
        use_name(p, names, length, MENTIONED | QUALIFIES | AS_FUNCTION);
}

static bool declares_variable(const token *name) {
    const token *type = name - 1;
    while (token_in(type, "* & __restrict__"))
        type--;
    return token_in(name + 1, "= ; , ) [") && (is_type_keyword(type) || is_name(type));
}

static void read_uses(pruner *p, const token *first, const token *end, const token *declared, unsigned call) {
    unsigned ways = MENTIONED;
    for (const token *t = first; t < end; t++)
        ways |= t->kind == TOKEN_PUNCTUATION && starts_launch(t) ? LAUNCHED : 0;
    const token *measured_until = first;
    name_map locals = {0};
    for (const token *t = first; t < end; t++) {
        if (t->kind != TOKEN_WORD || t == declared)
            continue;
        if (token_in(t, "sizeof decltype") && token_after(t + 1) > measured_until)
            measured_until = token_after(t + 1);
        else if (token_is(t, "auto") && token_is(t + 1 + token_in(t + 1, "& &&"), "["))
            use_names(p, "tuple_size tuple_element get");
        const bool qualifies =
            token_is(t + 1, "::") || token_is(t - 1, "namespace") || (token_is(t + 1, ";") && token_in(t - 1, ":: ="));
        const bool is_in_using = token_is(t + 1, ";") && token_is(t - 1, "::");
        const bool is_library = t < p->source || (t->in_system_header && t < p->source_end);
        if (!is_library && t > first && declares_variable(t))
            keep_word(&locals, t);
        const bool is_local = find_word(&locals, t) && !token_is(t - 1, "::");
        const bool is_call = token_in(t + 1, is_local ? "(" : "( <");
        const unsigned calls = is_in_using ? CALLED | BY_HOST : is_call ? call : 0;
        use_name(p, TOKEN_NAME(t),
                 ways | (t > p->source && !t->in_system_header ? calls : 0) | (t < measured_until ? MEASURED : 0) |
                     (qualifies ? QUALIFIES : 0) | (calls || !(is_library || is_local) ? AS_FUNCTION : 0));
    }
}

static bool runs_on_device(const declaration *d) {
    return has_specifier(d, "__device__ __constant__ __shared__ __managed__ constexpr consteval");
}

static bool is_instantiation(const declaration *d) {
    return token_is(d->first + token_is(d->first, "extern"), "template") && !token_is(d->first + 1, "<");
}

/* Device code can use a host variable's type, but its value only if that is a constant. It calls a host function only
   where the source asks for CUK_CPU, so a device function of that name is the likelier one. */
static unsigned ways_in_project(pruner *p, const declaration *d) {
    if (is_kernel(d))
        return LAUNCHED;
    if (d->list && d->body && has_specifier(d, "__device__") && !find_owner(d))
        return AS_FUNCTION;
    if (runs_on_device(d) || (!d->body && has_specifier(d, "const") && !(d->list && d->outer->kind == DECLARES_CLASS)))
        return MENTIONED;
    if (d->list)
        return token_is(d->name, "operator") ? 0 : usage_of(p, d->name)->runs_on_device ? BY_HOST : CALLED;
    const bool declares_type = has_specifier(d, "typedef using namespace concept") || d->body ||
                               (has_specifier(d, "struct class union enum") &&
                                (find_token(d->first, d->end, "{") || declared_names(d).count < 2));
    return declares_type ? MENTIONED : MEASURED;
}

/* A library's operator is of use only with one of the classes that it takes. */
static token_set classes_in(pruner *p, const declaration *d) {
    token_set classes = {0};
    for (const token *t = d->list; t < d->list->partner; t++)
        if (t->kind == TOKEN_WORD && usage_of(p, t)->is_class && !find_token(d->head, d->first, spell(t, t + 1)))
            (void)APPEND(classes, t);
    return classes;
}

static candidate *add_candidate(pruner *p, const declaration *d, const token *space, bool is_projects) {
    candidate *c = *APPEND(p->candidates, allocate(1, sizeof *c));
    const token *owner = d->list ? find_owner(d) : NULL;
    *c = (candidate){d,
                     declared_names(d),
                     is_projects ? ways_in_project(p, d) : MENTIONED,
                     space,
                     owner && usage_of(p, owner)->is_class ? owner : NULL,
                     is_projects,
                     false,
                     false};
    if (!is_projects && d->list && !c->owner && token_is(d->name, "operator")) {
        c->names = classes_in(p, d);
        c->ways = d->name[1].kind == TOKEN_STRING && space && token_is(space, "std") ? 0 : MENTIONED;
    }
    const bool uses_unknown_namespace =
        token_is(d->first, "using") && token_is(d->first + 1, "namespace") && !usage_of(p, d->end - 2)->is_namespace;
    if (uses_unknown_namespace || is_instantiation(d) || token_in(d->first, "static_assert asm __asm__ cuk__row"))
        c->ways = 0;
    EACH (const token *, name, c->names)
        (void)APPEND(usage_of(p, *name)->waiting, c);
    if (c->space)
        (void)APPEND(usage_of(p, c->space)->waiting, c);
    if (c->owner)
        (void)APPEND(usage_of(p, c->owner)->waiting, c);
    keep_if_needed(p, c);
    return c;
}

/* Where a constructor's initializers start, or else the body. */
static const token *end_of_head(const declaration *function) {
    for (const token *t = function->list; function->body && t < function->body; t = token_after(t))
        if (token_in(t, ": try"))
            return t;
    return function->body ? function->body : function->end;
}

static bool is_part_of_type(const declaration *member) {
    const token_set names = declared_names(member->outer);
    return token_is(member->name, "operator") || has_specifier(member, "virtual") ||
           find_token(member->list->partner, end_of_head(member), "override final") ||
           (names.count && tokens_equal(names.items[0], member->name));
}

/* A project's class may have host functions, and each of those is a candidate of its own. */
static void read_kept(pruner *p, const declaration *d, bool is_projects) {
    const token *from = d->head;
    for (size_t i = 0; is_projects && i < d->members.count; i++) {
        const declaration *member = d->members.items[i];
        read_uses(p, from, member->head, NULL, CALLED);
        from = member->end;
        if (!member->list || runs_on_device(member)) {
            read_kept(p, member, true);
        } else if ((add_candidate(p, member, NULL, true)->keeps_head = is_part_of_type(member)) != false) {
            read_uses(p, member->head, end_of_head(member), member->name, CALLED);
        }
    }
    const bool is_hosts = is_projects && d->list && !is_kernel(d) && !runs_on_device(d);
    read_uses(p, from, d->end, d->outer->kind == DECLARES_CLASS ? d->name : NULL, is_hosts ? CALLED | BY_HOST : CALLED);
}

/* Of a relocatable source, another may use what is not private to it. A kernel needs a declaration for that. */
static bool is_exported(const declaration *d, const name_map *declared) {
    if (has_specifier(d, "static inline constexpr") || (is_template(d) && !is_specialization(d)))
        return false;
    if (is_kernel(d))
        return find_word(declared, d->name) != NULL;
    return runs_on_device(d) && (d->list ? d->body || is_instantiation(d) : !has_specifier(d, "extern"));
}

static void add_candidates(pruner *p, const declaration *outer, const token *space, name_map *declared) {
    EACH (const declaration *, member, outer->members) {
        const declaration *d = *member;
        if (d->kind == DECLARES_NAMESPACE || d->kind == DECLARES_NOTHING) {
            add_candidates(p, d, space || token_is(d->first, "inline") ? space : d->name, declared);
            continue;
        }
        const bool is_ours =
            starts_with(d->head->file, p->options->our_folder) && (d->head < p->source || d->head->in_system_header);
        const bool is_projects = d->head > p->source && d->head < p->source_end && !d->head->in_system_header &&
                                 !(space && token_is(space, "std") && p->options->is_microsoft);
        candidate *c = add_candidate(p, d, space, is_projects && p->options->is_beside_gpu);
        if (!c->is_kept && !token_is(d->first, "cuk__row") &&
            (d->head >= p->source_end || d->head + 1 == p->source || (!p->options->is_beside_gpu && !is_ours) ||
             (d->head < p->source && has_specifier(d, "used __used__")) ||
             (is_projects && p->options->is_relocatable && is_exported(d, declared)))) {
            c->is_kept = true;
            (void)APPEND(p->unread, c);
        }
        if (is_projects && d->list && !d->body)
            keep_word(declared, d->name);
    }
}

static void note_names(pruner *p, const declaration *d, bool is_global) {
    EACH (const declaration *, item, d->members) {
        const declaration *member = *item;
        const bool is_alias = token_is(member->first, "namespace") && member->kind != DECLARES_NAMESPACE;
        for (const token *t = member->first;
             (is_alias || member->kind == DECLARES_NAMESPACE) && !token_in(t, "{ ;") && t < member->end; t++)
            if (t->kind == TOKEN_WORD)
                usage_of(p, t)->is_namespace = true;
        const token_set names =
            member->kind == DECLARES_CLASS || has_specifier(member, "enum") ? declared_names(member) : (token_set){0};
        if (names.count && !member->list && d->kind == DECLARES_NAMESPACE)
            usage_of(p, names.items[0])->is_class = true;
        if (member->list && (member->head->in_system_header ? is_global : runs_on_device(member)))
            usage_of(p, member->name)->runs_on_device = true;
        note_names(p, member, is_global && token_is(member->first, "extern"));
    }
}

static void mark_undefined(edits *e, name_map *marked, const token *name) {
    if (!token_is(name, "operator") && keep_word(marked, name))
        text_printf(before(e, e->tokens->end),
                    "\nextern \"C\" void " UNDEFINED_MARK "%.*s(); void " UNDEFINED_MARK
                    "%.*s() { ::cuk__cpu::fail(\"it calls `%.*s`, which no file in SOURCES defines as "
                    "a __device__ function that the CPU can run\", {%s, %u}); }\n",
                    TOKEN_TEXT(name), TOKEN_TEXT(name), TOKEN_TEXT(name), quote(name->file), name->line);
}

static text write_kept(const pruner *p, const token_list *tokens) {
    edits e = start_edits(tokens);
    name_map marked = {0};
    EACH (candidate *const, item, p->candidates) {
        const candidate *c = *item;
        const declaration *d = c->declared;
        if (!c->is_kept && !c->keeps_head)
            erase(&e, d->head, d->end);
        if (!c->is_kept && c->keeps_head && d->body) {
            erase(&e, end_of_head(d), d->end);
            text_add(before(&e, end_of_head(d)), ";");
        }
        if (c->is_projects && d->list && (c->is_kept ? !d->body && runs_on_device(d) : c->keeps_head))
            mark_undefined(&e, &marked, d->name);
    }
    return finish_edits(&e);
}

text prune(const token_list *tokens, const rows *own, const pass_options *options) {
    pruner p = {options, tokens->source, tokens->source_end, .usages = {0}};
    const declaration *whole = read_declarations(tokens);
    note_names(&p, whole, true);
    use_names(&p, implied);
    EACH (const row, r, *own)
        use_name(&p, TOKEN_NAME(target_name(r)), IN_EVERY_WAY);
    add_candidates(&p, whole, NULL, &(name_map){0});
    while (p.unread.count) {
        const candidate *c = p.unread.items[--p.unread.count];
        if (c->space)
            use_name(&p, TOKEN_NAME(c->space), QUALIFIES);
        read_kept(&p, c->declared, c->is_projects);
    }
    return write_kept(&p, tokens);
}
