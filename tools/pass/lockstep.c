#include "lockstep.h"

#include "accesses.h"
#include "device_code.h"
#include "syntax.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_ACCESSES = 12, DEEPEST = 24 };

/* The latest accesses since the threads last met. */
typedef struct history {
    access latest[MOST_ACCESSES];
    unsigned count, meetings;
    const token *level; /* the last call of a function in `level_functions` */
} history;

/* What meeting_functions says of a name. */
enum { NOT_DEFINED_YET = 1, MEETS = 2 };

typedef struct checker {
    name_map variables, meeting_functions;
    name_map level_functions; /* those that are one level of a tree, `s[t] += s[t + d]`, and have no barrier */
    const token **globals;    /* where their declarations start */
    size_t global_count;
    history history;
    unsigned conditions;
    bool has_warned; /* of this function */
    text *messages;
} checker;

static size_t *facts_of(checker *c, const token *name) {
    return place_number(&c->variables, name->start, name->length);
}

static size_t known(const checker *c, const token *name) {
    return find_number(&c->variables, name->start, name->length);
}

static void warn(checker *c, const token *read, const token *read_end, const token *write) {
    text spelled = {0};
    spell_tokens(&spelled, read, read + 1);
    spell_tokens(&spelled, read + 1 + token_is(read + 1, ")"), read_end);
    report(c->messages, read, "warning",
           "this code relies on a warp running in lockstep, and can give wrong values on the CPU back end: `%s` reads "
           "what another thread writes at line %u, with no barrier in between. Put __syncwarp() between the reads and "
           "the writes, or __syncthreads() if they are in different warps",
           spelled.bytes, write->line);
    free(spelled.bytes);
    c->has_warned = true;
}

static bool same_element(const access *a, const access *b) {
    return same_tokens(a->subscript, a->subscript->partner, b->subscript, b->subscript->partner);
}

static void meet(checker *c) {
    c->history = (history){.meetings = c->history.meetings + 1};
}

static void remember(history *h, const access *a) {
    h->latest[h->count++ % MOST_ACCESSES] = *a;
}

static void take_access(checker *c, const access *now) {
    const access *all = c->history.latest,
                 *end = all + (c->history.count < MOST_ACCESSES ? c->history.count : MOST_ACCESSES);
    const access *conflict = NULL;
    bool is_own = false;
    for (const access *earlier = all; earlier < end; earlier++) {
        if (!earlier->array || earlier->is_write == now->is_write || !tokens_equal(earlier->array, now->array))
            continue;
        is_own |= earlier->is_write && same_element(earlier, now);
        if (now->is_write ? crosses_lanes(now, earlier, true) : crosses_lanes(earlier, now, false))
            conflict = earlier;
    }
    if (conflict && !is_own && !c->has_warned) {
        const access *read = now->is_write ? conflict : now, *write = now->is_write ? now : conflict;
        warn(c, read->array, token_after(read->subscript), write->array);
    }
    remember(&c->history, now);
}

/* Two calls that start with the same argument are taken for two levels of one tree. */
static void take_level(checker *c, const token *call, guard g) {
    const token *earlier = c->history.level;
    if (earlier && tokens_equal(earlier + 2, call + 2) && !g.picked && !c->has_warned)
        warn(c, call, token_after(call + 1), earlier);
    c->history.level = call;
}

static bool is_level(const history *h) {
    if (h->meetings || h->count > MOST_ACCESSES)
        return false;
    for (const access *read = h->latest; read < h->latest + h->count; read++) {
        for (const access *write = read + 1; write < h->latest + h->count; write++) {
            if (!read->array || !write->array || read->is_write || !write->is_write || !write->is_volatile)
                continue;
            access next = *read;
            next.guard = (guard){.end = INT_MAX};
            if (tokens_equal(read->array, write->array) && sum_without(&read->index, &write->index).count &&
                crosses_lanes(write, &next, false))
                return true;
        }
    }
    return false;
}

static bool holds(const token *t, const char *part) {
    for (size_t at = 0; at + strlen(part) <= t->length; at++)
        if (!memcmp(t->start + at, part, strlen(part)))
            return true;
    return false;
}

/* Atomics and __threadfence count, because they belong to protocols that need no lockstep. */
static bool is_meeting(const checker *c, const token *t) {
    if (t->kind != TOKEN_WORD || !token_in(t + 1, "( <"))
        return token_in(t, "asm __asm__");
    return holds(t, "sync") || holds(t, "barrier") || holds(t, "shfl") || token_begins(t, "atomic") ||
           token_in(t, "__threadfence __threadfence_system __nanosleep wait arrive_and_wait") ||
           (opens(t + 1, "(") && known(c, t) & MAY_MEET) ||
           (token_in(t - 1, ". ::") && token_in(t, "any all ballot reduce inclusive_scan exclusive_scan")) ||
           find_number(&c->meeting_functions, t->start, t->length);
}

static bool has_meeting(const checker *c, const token *first, const token *end) {
    while (first < end && !is_meeting(c, first))
        first++;
    return first < end;
}

/* `array`, `(float *)array` or `reinterpret_cast<float *>(array)`. */
static bool is_shared_array(const checker *c, const token *value, const token *end) {
    const token *name = end - 1 - token_is(end - 1, ")");
    return known(c, name) & IN_SHARED && (name == value || token_in(value, "( reinterpret_cast static_cast"));
}

/* An access whose subscript has this variable says nothing about later ones, once the variable has changed. */
static void forget_accesses_by(checker *c, const token *name) {
    for (access *a = c->history.latest; a < c->history.latest + MOST_ACCESSES; a++)
        for (const token *t = a->array; a->array && t < a->subscript->partner; t++)
            if (tokens_equal(t, name))
                a->array = NULL;
}

static void declare(checker *c, const token *first, const token *end) {
    const token *type_end = next_of(first, end, "= [ ,");
    const size_t kind = (has_any(first, type_end, "__shared__") ? IN_SHARED : 0) |
                        (has_any(first, type_end, "volatile") || known(c, first) & IS_VOLATILE ? IS_VOLATILE : 0);
    for (const token *t = first, *next; t < end; t = next + 1) {
        next = next_of(t, end, ",");
        const token *name = next_of(t, next, "= [") - 1, *value = next_of(t, next, "=") + 1;
        if (name < t || !is_name(name))
            continue;
        const bool is_pointer =
            has_any(t, name, "* auto") || token_is(first, "typedef") || known(c, first) & IS_VOLATILE;
        size_t facts = kind & IN_SHARED || is_pointer ? kind : 0;
        if (value < next) {
            if (is_pointer && is_shared_array(c, value, next))
                facts |= IN_SHARED;
            if (opens(value, "[") && has_meeting(c, value, next))
                facts |= MAY_MEET;
            /* Past a cast, or into &array[i]. */
            if (is_pointer && has_any(value, next, "volatile"))
                facts |= IS_VOLATILE;
            if (opens(value, "(") && token_after(value) < next && (is_name(token_after(value)) || is_pointer))
                value = token_after(value);
            if (token_is(value, "&") && opens(value + 2, "["))
                facts |= read_sum(&c->variables, value + 3, value[2].partner).varies;
            else
                facts |= read_sum(&c->variables, value, next).varies;
        }
        forget_accesses_by(c, name);
        *facts_of(c, name) = facts;
    }
}

static bool is_declaration(const token *t, const token *end) {
    const token *stop = next_of(t, end, "= [ , ( . -> += -= *= /=");
    return t->kind == TOKEN_WORD && !token_is(t, "return") && stop - t >= 2 && is_name(stop - 1) &&
           (stop == end || token_in(stop, "= [ ,")) && (stop[-2].kind == TOKEN_WORD || token_in(stop - 2, "* & >"));
}

/* The reads of an expression come before its writes. */
static void follow_expression(checker *c, const token *first, const token *end, guard g) {
    for (int writes = 0; writes < 2; writes++) {
        for (const token *t = first; t < end; t++) {
            access a;
            if (is_meeting(c, t))
                meet(c);
            else if (!writes && opens(t + 1, "(") && find_number(&c->level_functions, t->start, t->length))
                take_level(c, t, g);
            else if (t->kind == TOKEN_WORD && read_access(&c->variables, t, g, &a) && a.is_write == writes)
                take_access(c, &a);
        }
    }
    if (is_declaration(first, end)) {
        declare(c, first, end);
    } else if (first + 1 < end && is_name(first) && token_in(first + 1, "= += -= ^= ++ -- *= <<=")) {
        forget_accesses_by(c, first);
        if (token_in(first + 1, "*= <<="))
            *facts_of(c, first) &= ~(size_t)BY_LANE;
        if (token_is(first + 1, "=") && !(known(c, first) & (IN_SHARED | IS_VOLATILE)))
            *facts_of(c, first) = read_sum(&c->variables, first + 2, end).varies;
    }
}

static const token *follow_statement(checker *c, const token *t, const token *end, guard *g);

/* `if (step > 32) __syncthreads();` has no barrier once one warp is left. */
static bool skips_barrier_in_warp(const token *open, const token *end) {
    const token *body = open->partner + 1, *call = body + opens(body, "{");
    return token_is(call, "__syncthreads") && opens(call + 1, "(") &&
           token_after(call + 1) + 1 + (call > body) == end && has_any(open, open->partner, "> >=") &&
           token_in(open->partner - 1, "32 warpSize");
}

static const token *follow_if(checker *c, const token *open, const token *end, guard *g) {
    follow_expression(c, open + 1, open->partner, *g);
    const history before = c->history;
    guard inner = narrow(&c->variables, &c->conditions, *g, open, true);
    const token *next = follow_statement(c, open->partner + 1, end, &inner);
    const token *last = next - 2 - token_is(next - 1, "}");
    if (token_in(last, "return continue")) {
        c->history = before;
        *g = narrow(&c->variables, &c->conditions, *g, open, false);
    }
    if (next >= end || !token_is(next, "else")) {
        if (skips_barrier_in_warp(open, next) && !has_any(next, end < next + 12 ? end : next + 12, "__syncwarp"))
            c->history = before;
        return next;
    }

    /* Neither branch follows the other. If either has a barrier, what came before is forgotten. */
    const history after_first = c->history;
    c->history = before;
    inner = narrow(&c->variables, &c->conditions, *g, open, false);
    next = follow_statement(c, next + 1, end, &inner);
    if (c->history.meetings == before.meetings)
        c->history = after_first;
    return next;
}

static bool halves_or_doubles(const token *first, const token *end, const char *other_signs) {
    for (const token *t = first; t < end; t++)
        if (token_in(t, "<<= /= *=") || token_in(t, other_signs) || (token_is(t, ">") && token_in(t + 1, "> >=")))
            return true;
    return false;
}

/* A tree's next level reads what this one wrote, so such a loop is followed twice. */
static const token *follow_loop(checker *c, const token *open, const token *end, guard g) {
    const token *start_end = next_of(open + 1, open->partner, ";"), *body = open->partner + 1;
    const bool is_for = start_end < open->partner;
    if (is_for)
        follow_expression(c, open + 1, start_end, g);
    else if (token_is(body, ";") || (opens(body, "{") && body->partner == body + 1))
        meet(c); /* it waits for another thread */
    g.in_loop = true;
    g.in_tree_loop = is_for ? halves_or_doubles(next_of(start_end + 1, open->partner, ";"), open->partner, "/ * <<")
                            : halves_or_doubles(open, token_after(body), "");
    for (const token *t = body; t < token_after(body); t++)
        g.in_tree_loop |= t->kind == TOKEN_NUMBER && halves_or_doubles(t + 1, t + 2, "<<"); /* `16 >> level` */
    guard inner = g;
    const token *next = follow_statement(c, body, end, &inner);
    if (g.in_tree_loop && g.depth < DEEPEST / 2)
        follow_statement(c, body, end, &g);
    return next;
}

/* Returns the token after the statement. An early return changes `g`, for the statements that follow it. */
static const token *follow_statement(checker *c, const token *t, const token *end, guard *g) {
    while (t < end && (t->kind == TOKEN_DIRECTIVE || token_is(t, "do")))
        t++;
    if (t >= end || g->depth > DEEPEST)
        return end;
    guard inner = *g;
    inner.depth++;
    if (opens(t, "{")) {
        for (const token *next = t + 1; next < t->partner;)
            next = follow_statement(c, next, t->partner, &inner);
        return token_after(t);
    }
    const token *open = t + 1 + token_is(t + 1, "constexpr");
    if (token_is(t, "if") && opens(open, "(")) {
        const token *next = follow_if(c, open, end, &inner);
        *g = inner;
        g->depth--;
        return next;
    }
    if (token_in(t, "for while") && opens(open, "("))
        return follow_loop(c, open, end, inner);
    if (token_is(t, "switch") && opens(open, "(")) {
        inner.in_switch = true;
        return follow_statement(c, token_after(open), end, &inner);
    }
    if (token_in(t, "case default")) {
        const token *colon = next_of(t, end, ": ;");
        return colon < end ? colon + 1 : end;
    }
    if (g->in_switch && token_in(t, "break continue return"))
        meet(c); /* the next case does not follow this one */
    const token *stop = next_of(t, end, ";");
    follow_expression(c, t, stop, *g);
    return stop < end ? stop + 1 : end;
}

/* A __device__ function's integer parameter may be the thread's index. */
static void declare_parameters(checker *c, const device_function *f) {
    const token *end = f->parameters->partner;
    for (const token *t = f->parameters + 1, *next; t < end; t = next + 1) {
        next = next_of(t, end, ",");
        const token *bracket = next_of(t, next, "[");
        if (bracket < next && has_any(t, bracket, "volatile"))
            *facts_of(c, bracket - 1) = IS_VOLATILE;
        if (next - t < 2 || !is_name(next - 1))
            continue;
        declare(c, t, next);
        if (token_is(f->keyword, "__global__"))
            *facts_of(c, next - 1) |= IS_ARGUMENT;
        else
            *facts_of(c, next - 1) |= MAY_MEET | (has_any(t, next, "* float double") ? 0u : BY_LANE);
    }
}

/* What the functions after them inherit: shared arrays and volatile types. */
static void find_globals(checker *c, const token *first, const token *end) {
    for (const token *t = first; t < end; t++) {
        if (token_is(t, "__shared__") || (token_is(t, "typedef") && token_is(t + 1, "volatile"))) {
            c->globals = grow((void *)c->globals, c->global_count, sizeof(const token *));
            c->globals[c->global_count++] = t - token_is(t - 1, "volatile");
        }
    }
}

static void follow_function(checker *c, const device_function *f) {
    c->history = (history){0};
    c->has_warned = false;
    for (size_t i = 0; i < c->global_count; i++)
        declare(c, c->globals[i], next_of(c->globals[i], f->keyword, ";"));
    declare_parameters(c, f);
    follow_statement(c, f->body, f->end, &(guard){.end = INT_MAX});
    const bool meets = has_meeting(c, f->body, f->end);
    free_names(&c->variables);
    *place_number(&c->level_functions, f->parameters[-1].start, f->parameters[-1].length) = is_level(&c->history);
    size_t *facts = place_number(&c->meeting_functions, f->parameters[-1].start, f->parameters[-1].length);
    *facts = meets ? MEETS : *facts & MEETS;
}

void warn_of_lockstep(const token_list *tokens, text *messages) {
    checker c = {.messages = messages};
    const token *previous_end = tokens->first;
    for (device_function f = {.end = tokens->first}; next_device_function(&f); previous_end = f.end) {
        find_globals(&c, previous_end, f.keyword);
        if (f.body)
            follow_function(&c, &f);
        else if (!f.keyword->in_system_header)
            *place_number(&c.meeting_functions, f.parameters[-1].start, f.parameters[-1].length) |= NOT_DEFINED_YET;
    }
    free((void *)c.globals);
    free_names(&c.meeting_functions);
    free_names(&c.level_functions);
}
