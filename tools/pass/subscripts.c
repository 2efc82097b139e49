#include "subscripts.h"

#include "syntax.h"

#include <stdlib.h>

bool has_any(const token *first, const token *end, const char *spellings) {
    for (; first < end; first++)
        if (token_in(first, spellings))
            return true;
    return false;
}

const token *next_of(const token *t, const token *end, const char *spellings) {
    while (t < end && !token_in(t, spellings))
        t = token_after(t);
    return t < end ? t : end;
}

bool same_tokens(const token *a, const token *a_end, const token *b, const token *b_end) {
    if (a_end - a != b_end - b)
        return false;
    while (a < a_end && tokens_equal(a, b))
        a++, b++;
    return a == a_end;
}

bool has_lane(const name_map *variables, const token *first, const token *end) {
    for (const token *t = first; t < end; t++)
        if ((find_number(variables, t->start, t->length) & (BY_THREAD | BY_LANE)) == (BY_THREAD | BY_LANE) ||
            (t + 2 < end && token_is(t, "threadIdx") && token_is(t + 2, "x")))
            return !has_any(first, end, "/ >"); /* that would be the warp's number */
    return false;
}

static unsigned term_varies(const name_map *variables, const token *first, const token *end) {
    unsigned varies = 0;
    for (const token *t = first; t < end; t++)
        if (token_in(t, "threadIdx thread_rank") || find_number(variables, t->start, t->length) & BY_THREAD)
            varies = BY_THREAD;

    const token *rest = token_after(first);
    bool by_lane = find_number(variables, first->start, first->length) & BY_LANE;
    if (opens(first, "(")) {
        by_lane = read_sum(variables, first + 1, first->partner).varies & BY_LANE;
    } else if (end - first >= 3 && token_is(first + 1, ".")) {
        by_lane = token_is(first + 2, "thread_rank") || (token_is(first, "threadIdx") && token_is(first + 2, "x"));
        rest = first + 3 < end && opens(first + 3, "(") ? token_after(first + 3) : first + 3;
    }
    /* `lane % 32` and `lane & 31` still count threads one by one. */
    return by_lane && (rest >= end || token_in(rest, "% &")) ? BY_THREAD | BY_LANE : varies;
}

static void add_terms(sum *s, const name_map *variables, const token *first, const token *end, bool is_negative);

static void add_term(sum *s, const name_map *variables, term next) {
    if (next.first == next.end)
        return;
    if (opens(next.first, "(") && token_after(next.first) < next.end && is_name(token_after(next.first)))
        next.first = token_after(next.first); /* past a cast */
    if (token_in(next.first, "int unsigned") && next.first + 1 < next.end)
        next.first++;
    if (opens(next.first, "(") && token_after(next.first) == next.end) {
        add_terms(s, variables, next.first + 1, next.end - 1, next.is_negative);
    } else if (next.first + 1 == next.end && next.first->kind == TOKEN_NUMBER) {
        const long long value = (int)strtoul(next.first->start, NULL, 0);
        s->constant += next.is_negative ? -value : value;
    } else {
        s->varies |= term_varies(variables, next.first, next.end);
        if (s->count < MOST_TERMS)
            s->terms[s->count++] = next;
    }
}

static void add_terms(sum *s, const name_map *variables, const token *first, const token *end, bool is_negative) {
    if (token_is(first, "static_cast") && first + 1 < end && after_angles(first + 1, end))
        first = after_angles(first + 1, end);
    term next = {first, end, is_negative};
    for (const token *t = first; t < end; t = token_after(t)) {
        if (token_in(t, "<< > < ? , = ==")) { /* these bind more loosely than + does */
            s->varies |= term_varies(variables, first, end) & BY_THREAD;
            if (s->count < MOST_TERMS)
                s->terms[s->count++] = (term){first, end, is_negative};
            return;
        }
    }
    for (const token *t = first; t < end; t = token_after(t)) {
        if (token_in(t, "+ - ^")) {
            next.end = t;
            add_term(s, variables, next);
            next = (term){t + 1, end, is_negative == token_is(t, "+")};
        }
    }
    add_term(s, variables, next);
}

sum read_sum(const name_map *variables, const token *first, const token *end) {
    sum s = {0};
    add_terms(&s, variables, first, end, false);
    /* As on a diagonal, `t * width + t`. */
    for (const term *x = s.terms; x < s.terms + s.count; x++)
        if (has_any(x->first, x->end, "*") && has_lane(variables, x->first, x->end))
            s.varies &= ~(unsigned)BY_LANE;
    return s;
}

sum sum_without(const sum *a, const sum *b) {
    sum rest = {.constant = a->constant - b->constant};
    for (const term *x = a->terms; x < a->terms + a->count; x++) {
        bool is_common = false;
        for (const term *y = b->terms; y < b->terms + b->count; y++)
            is_common |= x->is_negative == y->is_negative && same_tokens(x->first, x->end, y->first, y->end);
        if (!is_common)
            rest.terms[rest.count++] = *x;
    }
    return rest;
}
