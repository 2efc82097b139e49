#include "flow.h"

#include <stdlib.h>

typedef struct reader {
    name_map values;
    const token *function;
    uint64_t fixed;
    value memory;
    instructions all;
} reader;

/* C++ on uint64_t. S stands for 1 if the type is signed, and else for 0. A space divides alternatives. */
static const char *const formulas[][2] = {
    {"mov ld.param st.param cvt.u16 cvt.u32 cvt.u64 cvt.s16 cvt.s32 cvt.s64", "A"},
    {"add", "(A+B)"},
    {"sub", "(A-B)"},
    {"neg", "(0-A)"},
    {"mul.lo mul.wide", "(A*B)"},
    {"mul.hi", "(A*B>>32)"},
    {"mad.lo", "(A*B+C)"},
    {"div", "divide(A,B,S)"},
    {"rem", "(A-B*divide(A,B,S))"},
    {"min", "least(A,B,S)"},
    {"max", "(A+B-least(A,B,S))"},
    {"abs", "(0-least(A,0-A,1))"},
    {"and", "(A&B)"},
    {"xor", "(A^B)"},
    {"or", "(A|B)"},
    {"not", "(~A)"},
    {"shl", "(A<<(B&63))"},
    {"shr", "shift_right(A,B,S)"},
    {"bfe", "(shift_right(A,B,0)&((number(1)<<(C&63))-1))"},
    {"selp", "A B"}};

static const char *formula_of(const instruction *i) {
    if (!is_one_of(i->type, "b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64") || i->results.count != 1 ||
        (equal(i->name, "bfe") && *i->type == 's') || (equal(i->name, "mul.hi") && ends_with(i->type, "64")))
        return NULL;
    for (size_t k = 0; k < COUNT_OF(formulas); k++)
        if (is_one_of(i->name, formulas[k][0]))
            return i->sources.count == 1 || strchr(formulas[k][1], 'B') ? formulas[k][1] : NULL;
    return NULL;
}

/* Where a name's value is kept. A declaration empties the place, since inner scopes use their names again. */
static value **place_in(reader *r, const token *function, const char *name) {
    const char *key = format("%.*s %s", TOKEN_TEXT(function), name);
    return (value **)place_value(&r->values, WHOLE(key), sizeof(value *));
}

static value *value_in(reader *r, const token *function, const char *name) {
    value **place = place_in(r, function, name);
    return *place = *place ? *place : allocate(1, sizeof **place);
}

/* The compiler knows numbers, and what is in local arrays and constant tables, whose names begin so. */
static value *value_of(reader *r, const token *t) {
    value *v = t->kind == TOKEN_WORD ? value_in(r, r->function, spell(t, t + 1)) : allocate(1, sizeof *v);
    v->name = t;
    v->branches = value_in(r, r->function, "bra");
    v->on.may_fold |= t->kind == TOKEN_NUMBER || token_begins(t, "__") || token_begins(t, "$");
    return v;
}

static void add_instruction(reader *r, const instruction *read) {
    instruction *i = allocate(1, sizeof *i);
    *i = *read;
    i->formula = i->formula ? i->formula : formula_of(i);
    EACH (value *, result, i->results)
        (void)APPEND((*result)->writers, i);
    (void)APPEND(r->all, i);
}

static void add_copy(reader *r, value *to, value *from) {
    instruction copy = {.name = "mov", .type = "b64"};
    (void)APPEND(copy.results, to);
    (void)APPEND(copy.sources, from);
    add_instruction(r, &copy);
}

/* The number that was copied into `v`, or else MAX_PARAMETERS. */
static unsigned position_in(const value *v) {
    for (int copies = 0; copies < 2 && v->writers.count && v->writers.items[0]->sources.count; copies++)
        v = v->writers.items[0]->sources.items[0];
    const unsigned long position = v->name && v->name->kind == TOKEN_NUMBER ? strtoul(v->name->start, NULL, 10) : ~0ul;
    return position < MAX_PARAMETERS ? (unsigned)position : MAX_PARAMETERS;
}

/* A parameter that only another row fixes stays unknown. */
static void add_argument(reader *r, value *result, unsigned position) {
    if (position == MAX_PARAMETERS || !(r->fixed >> position & 1))
        return;
    unsigned earlier = 0;
    for (unsigned k = 0; k < position; k++)
        earlier += r->fixed >> k & 1;
    instruction argument = {"call", "b64", format("values[%u]", earlier), .on = {(uint64_t)1 << position, true}};
    (void)APPEND(argument.results, result);
    add_instruction(r, &argument);
}

/* Its operands are `(result), function, (arguments)`, and either list may be absent. */
static void read_call(reader *r, const token *t, const token *end) {
    value *result = opens(t, "(") && t[1].kind == TOKEN_WORD ? value_of(r, t + 1) : NULL;
    const token *callee = opens(t, "(") ? t->partner + 2 : t;
    for (size_t k = 0; callee + 3 + 2 * k < end; k++)
        add_copy(r, value_in(r, callee, format("%.*s_param_%zu", TOKEN_TEXT(callee), k)),
                 value_of(r, callee + 3 + 2 * k));
    if (result && callee + 3 < end && token_is(callee, ARGUMENT_FUNCTION))
        add_argument(r, result, position_in(value_of(r, callee + 3)));
    else if (result && callee < end)
        add_copy(r, result, value_in(r, callee, "func_retval0"));
}

static void read_operands(reader *r, instruction *i, const token *t, const token *end) {
    const bool is_store = token_is(t, "[") && !starts_with(i->name, "st.param");
    const bool is_branch = is_one_of(i->name, "bra brx");
    bool in_result = !is_store && !is_branch && !starts_with_any(i->name, "bar nanosleep");
    for (const token *second = opens(t, "{") ? t->partner : t; t < end; t++) {
        in_result = in_result && (t < second || !token_is(t, ","));
        if (t->kind == TOKEN_WORD && in_result)
            (void)APPEND(i->results, value_of(r, t));
        else if (t->kind == TOKEN_WORD ? !token_is(t - 1, ".")
                                       : t->kind == TOKEN_NUMBER && !(token_is(t, "0") && token_is(t - 1, "+")))
            (void)APPEND(i->sources, value_of(r, t));
    }
    if (is_store || is_branch)
        (void)APPEND(i->results, is_store ? &r->memory : value_in(r, r->function, "bra"));
    else if (starts_with(i->name, "ld") && !starts_with(i->name, "ld.param"))
        (void)APPEND(i->sources, &r->memory);
}

static bool is_plain_number(const value *v, const char *number) {
    return v->name && token_is(v->name, number) && !token_is(v->name - 1, "-");
}

/* The compiler writes an unsigned max(x, 1) as `x == 0 ? 1 : x`. */
static void restore_max(instruction *i, const instruction *test) {
    if (!equal(i->name, "selp") || !equal(test->name, "setp.eq") || i->sources.count != 3 || test->sources.count != 2 ||
        test->results.count != 1 || !is_one_of(i->type, "b32 b64"))
        return;
    value **from = i->sources.items, *one = from[0];
    if (from[2] != test->results.items[0] || from[1] != test->sources.items[0] || !is_plain_number(one, "1") ||
        !is_plain_number(test->sources.items[1], "0"))
        return;
    i->name = "max";
    i->type = format("u%s", i->type + 1);
    from[0] = from[1];
    from[1] = one;
    i->sources.count = 2;
}

/* `t` begins `@%p1 mul.lo.s32 %r1, %r2, 3`, with or without the guard. */
static void read_instruction(reader *r, const token *t, const token *end) {
    if (token_is(t, "@")) {
        while (t < end && t->kind != TOKEN_WORD)
            t++;
        if (t == end)
            return;
        add_copy(r, value_in(r, r->function, "bra"), value_of(r, t++));
    }
    const token *operands = t + 1, *last_dot = t;
    for (; operands < end && is_joined(operands); operands++)
        last_dot = token_is(operands, ".") ? operands : last_dot;
    instruction i = {.name = spell(t, last_dot > t ? last_dot : t + 1), .type = spell(last_dot + 1, operands)};
    if (token_is(t, "call")) {
        read_call(r, operands, end);
    } else if (t < end) {
        read_operands(r, &i, operands, end);
        if (r->all.count)
            restore_max(&i, r->all.items[r->all.count - 1]);
        add_instruction(r, &i);
    }
}

static void read_function(reader *r, const ptx_symbol *function) {
    r->function = function->name;
    for (const token *t = function->first + 1; t < function->end; t++) {
        const token *first = t;
        if (token_is(t, ".")) {
            /* .loc has no semicolon. */
            for (; t + 1 < function->end && t[1].line == first->line && !token_is(t, ";"); t++)
                if (token_in(first + 1, "reg param") && t->kind == TOKEN_WORD)
                    *place_in(r, r->function, spell(t, t + 1)) = NULL;
        } else if (token_is(t, "@") || (t->kind == TOKEN_WORD && !token_is(t + 1, ":"))) {
            while (t < function->end && !token_is(t, ";"))
                t++;
            read_instruction(r, first, t);
        }
    }
}

static bool join(dependence *to, dependence from) {
    const dependence before = *to;
    *to = (dependence){before.parameters | from.parameters, before.may_fold || from.may_fold};
    return to->parameters != before.parameters || to->may_fold != before.may_fold;
}

/* What has no formula and cannot fold, such as a load from the caller's array, is unknown whatever its sources are. */
static bool spread_through(instruction *i) {
    const bool one_is_enough = is_one_of(i->name, "mul.lo mul.wide mul.hi and selp");
    bool all_fold = true, changed = false;
    dependence on = {0};
    EACH (value *, source, i->sources) {
        all_fold &= (*source)->on.may_fold;
        on.may_fold |= one_is_enough && (*source)->on.may_fold && (*source)->on.parameters;
        on.parameters |= (*source)->on.parameters;
    }
    on.may_fold |= all_fold;
    if (on.may_fold || i->formula)
        join(&i->on, on);
    EACH (value *, result, i->results) {
        value *v = *result;
        changed |= join(&v->on, i->on);
        if (v->writers.count > 1 && v->branches)
            changed |= join(&v->on, (dependence){v->branches->on.parameters, false});
    }
    return changed;
}

instructions read_flow(const ptx_symbols *functions, uint64_t fixed) {
    reader *r = allocate(1, sizeof *r);
    *r = (reader){.fixed = fixed, .memory.on.may_fold = true};
    /* The math library's own functions are defined for every value. */
    EACH (ptx_symbol *, function, *functions)
        if ((*function)->is_function && (*function)->first && !token_begins((*function)->name, "__internal_"))
            read_function(r, *function);
    for (bool changed = true; changed;) {
        changed = false;
        EACH (instruction *, i, r->all)
            changed |= spread_through(*i);
    }
    return r->all;
}
