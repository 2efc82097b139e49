#include "declarations.h"

/* Sets the name and the list if they start at `t`, and returns the next token to look at. */
static const token *read_function_name(declaration *found, const token *t, const token *end) {
    const token *next = t + 1, *closed;
    const bool is_operator = token_is(t, "operator");
    if (token_is(t, "void") && opens(next, "(") && next->partner == t + 3 && t + 4 < end && opens(t + 4, "("))
        return found->name = t + 2, found->list = t + 4; /* void (max)(int), which keeps a macro away */
    if (is_operator) {
        for (next += next < end; next < end && !token_in(next, "( ;");)
            next = token_after(next);
    } else if (token_is(next, "<") && (closed = skip_angles(next, end)) != NULL) {
        next = closed;
    }
    if (next >= end || !opens(next, "("))
        return next;
    const bool has_attribute = token_is(next->partner + 1, "[") && token_is(next->partner + 2, "[");
    const bool is_plain = !token_in(next + 1, "* &") && !token_in(next->partner + 1, "( [") && !takes_operand(t) &&
                          !is_type_keyword(t) && !is_qualifier(t);
    if (is_operator || has_attribute || is_plain) {
        found->name = t;
        found->list = next;
    }
    return next;
}

/* Braces come before a body in a constructor's `: a{1}, b{2}`, and in a requires clause. */
static bool is_body(const token *open) {
    return !token_in(open->partner + 1, ", { && || ...");
}

/* Of several names with brackets the last is the function's, since the others can only be unknown macros. */
declaration read_declaration(const token *t, const token *end) {
    declaration found = {.head = t, .first = skip_template_heads(t + token_is(t, "__extension__"), end)};
    found.first = token_is(t, "__extension__") && found.first == t + 1 ? t : found.first;
    bool in_value = false, past_name = false, is_class = false, has_parentheses = false;
    for (t = skip_attributes(found.first); t < end && !token_in(t, "; } )"); t = skip_attributes(t)) {
        if (*t->start == '{' && is_class && !found.list && !in_value && t->partner && !found.body) {
            found.kind = DECLARES_CLASS;
            found.body = t;
        } else if (*t->start == '{' && !in_value && !found.body && t->partner &&
                   (found.list ? is_body(t) : has_parentheses || token_is(t - 1, "__device__"))) {
            found.body = t;
            for (t = token_after(t); token_is(t, "catch") && opens(t + 1, "(") && opens(t[1].partner + 1, "{");)
                t = token_after(t[1].partner + 1);
            break;
        }
        is_class |= token_in(t, "struct class union");
        has_parentheses |= *t->start == '(' && !takes_operand(t - 1);
        is_class &= !has_parentheses;
        in_value |= token_is(t, "=");
        past_name |= in_value || token_in(t, ": ->") || found.kind || (found.list && token_is(t, "requires"));
        t = t->kind == TOKEN_WORD && !past_name ? read_function_name(&found, t, end) : token_after(t);
    }
    if (found.list)
        found.kind = DECLARES_FUNCTION;
    found.end = t >= end ? end : t + token_is(t, ";");
    return found;
}

/* The { of a namespace or of extern "C" that starts at `t`, or null. */
static const token *find_namespace_brace(const token *t) {
    if (token_is(t, "extern") && t[1].kind == TOKEN_STRING)
        return opens(t + 2, "{") ? t + 2 : NULL;
    t += token_is(t, "inline");
    if (!token_is(t, "namespace"))
        return NULL;
    while (t->kind && !token_in(t, "{ ; = }"))
        t = token_after(t);
    return opens(t, "{") ? t : NULL;
}

static declaration read_member(const token *t, const token *end) {
    if (t->kind == TOKEN_DIRECTIVE)
        return (declaration){.kind = DECLARES_NOTHING, .head = t, .first = t, .end = t + 1};
    const token *brace = find_namespace_brace(t);
    if (!brace)
        return read_declaration(t, end);
    const token *name = skip_attributes(t + 1 + token_is(t, "inline"));
    return (declaration){DECLARES_NAMESPACE, t, t, brace->partner + 1, name->kind == TOKEN_WORD ? name : NULL,
                         .body = brace};
}

static void read_members(declaration *outer, const token *t, const token *end) {
    while (t < end) {
        if (token_in(t, "; } ) :") || (token_is(t + 1, ":") && token_in(t, "public protected private"))) {
            t++;
            continue;
        }
        declaration *d = allocate(1, sizeof *d);
        *d = read_member(t, end);
        d->outer = outer;
        (void)APPEND(outer->members, d);
        if (d->kind == DECLARES_CLASS || d->kind == DECLARES_NAMESPACE)
            read_members(d, d->body + 1, d->body->partner);
        t = d->end > t ? d->end : t + 1;
    }
}

const declaration *read_declarations(const token_list *tokens) {
    declaration *all = allocate(1, sizeof *all);
    *all = (declaration){.kind = DECLARES_NAMESPACE, .head = tokens->first, .first = tokens->first, .end = tokens->end};
    read_members(all, tokens->first, tokens->end);
    return all;
}

static void add_declarations(declarations *to, const declaration *space) {
    EACH (const declaration *, member, space->members) {
        if ((*member)->kind == DECLARES_NAMESPACE)
            add_declarations(to, *member);
        else if ((*member)->kind != DECLARES_NOTHING)
            (void)APPEND(*to, *member);
    }
}

declarations list_declarations(const declaration *space) {
    declarations all = {0};
    add_declarations(&all, space);
    return all;
}

static void add_enumerators(token_set *to, const token *open) {
    for (const token *t = open + 1; t < open->partner; t = token_after(t))
        if (t->kind == TOKEN_WORD && (t == open + 1 || token_is(t - 1, ",") || t[-1].kind == TOKEN_DIRECTIVE))
            (void)APPEND(*to, t);
}

/* Returns the token after a tag's bases and body, if it has them. */
static const token *read_tag(token_set *to, const token *keyword, const token *end) {
    const bool is_scoped = token_in(keyword + 1, "class struct");
    const token *t = skip_attributes(keyword + 1 + is_scoped), *closed;
    for (t += token_is(t, "::"); t < end && t->kind == TOKEN_WORD; t++) {
        const token *word = t++;
        t = token_is(t, "<") && (closed = skip_angles(t, end)) != NULL ? closed : t;
        if (!token_is(t, "::")) {
            (void)APPEND(*to, word);
            break;
        }
    }
    if (token_in(t, ": < final"))
        while (t < end && !token_in(t, "{ ;"))
            t = token_after(t);
    if (t >= end || !opens(t, "{"))
        return t;
    if (token_is(keyword, "enum") && !is_scoped)
        add_enumerators(to, t);
    return token_after(t);
}

token_set declared_names(const declaration *d) {
    token_set names = {0};
    const token *t = skip_attributes(d->first);
    if (d->kind == DECLARES_NOTHING || (token_is(t, "template") && token_is(t + 1, "<")))
        return names;
    if (d->name) {
        if (!token_is(d->name, "operator"))
            (void)APPEND(names, d->name);
    } else if (token_in(t, "using namespace concept")) {
        const token *equals = find_token(t, d->end, "=");
        if (equals || (!token_in(t + 1, "namespace enum") && !find_token(t, d->end, "operator ,")))
            (void)APPEND(names, equals ? t + 1 : d->end - 2);
    } else if (!token_in(t, "static_assert _Static_assert asm __asm__")) {
        while (t < d->end && (is_qualifier(t) || t->kind == TOKEN_STRING))
            t = skip_attributes(t + 1);
        const token *keyword = token_is(t, "requires") ? find_token(t, d->end, "struct class union using") : t;
        const bool has_tag = keyword && token_in(keyword, "struct class union enum");
        if (keyword != t && !has_tag)
            return names;
        t = has_tag ? read_tag(&names, keyword, d->end) : t;
        for (bool after_type = has_tag; t < d->end; after_type = true) {
            const declarator next = read_declarator(t, d->end, after_type);
            if (next.name)
                (void)APPEND(names, next.name);
            t = next.next + 1;
        }
    }
    return names;
}

bool has_specifier(const declaration *d, const char *spellings) {
    for (const token *t = d->first; t < (d->name ? d->name : d->end) && !token_in(t, "= {"); t++)
        if (token_in(t, spellings))
            return true;
    return false;
}

bool is_kernel(const declaration *function) {
    for (const token *t = function->first; function->list && t < function->name; t++)
        if (token_is(t, "__global__") || (token_is(t, "global") && token_is(t - 1, "(")))
            return true;
    return false;
}

const token *find_owner(const declaration *function) {
    const token *t = function->name - 1 - token_is(function->name - 1, "~");
    if (!token_is(t--, "::"))
        return NULL;
    for (size_t depth = 0; t > function->first && (depth || token_is(t, ">")); t--)
        depth += (size_t)token_is(t, ">") - token_is(t, "<");
    return t->kind == TOKEN_WORD && !is_type_keyword(t) && !is_qualifier(t) ? t : NULL;
}

const char *scope_of(const declaration *d) {
    const char *scope = d->outer ? scope_of(d->outer) : "";
    for (const token *t = d->outer ? d->outer->name : NULL; t; t = token_is(t + 1, "::") ? t + 2 : NULL)
        scope = format("%s%.*s::", scope, TOKEN_TEXT(t));
    return scope;
}

const char *qualified_name_of(const declaration *function) {
    const token *first = function->name;
    while (token_is(first - 1, "::") && first[-2].kind == TOKEN_WORD && !token_in(first - 2, "void __global__"))
        first -= 2;
    return format("%s%s", scope_of(function), spell(first, function->name + 1));
}
