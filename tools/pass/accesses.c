#include "accesses.h"

#include "syntax.h"

#include <stdlib.h>

enum { WARP = 32 };

guard narrow(const name_map *variables, unsigned *conditions, guard g, const token *open, bool outcome) {
    for (const token *t = open + 1, *end; t < open->partner; t = end + 1) {
        end = next_of(t, open->partner, "&& ||");
        if (opens(t, "(") && token_after(t) == end) {
            g = narrow(variables, conditions, g, t, outcome);
            continue;
        }
        const token *relation = next_of(t, end, "< <= > >= == !=");
        if (!(read_sum(variables, t, end).varies & BY_THREAD) && !(read_sum(variables, t, relation).varies & BY_THREAD))
            continue;
        const sum bound = read_sum(variables, relation < end ? relation + 1 : end, end);
        const long long limit = bound.constant + token_in(relation, "<= >");
        const bool is_upper = token_in(relation, "< <=") == outcome;
        if (relation == end || token_in(relation, "== !=") || bound.varies & BY_THREAD)
            g.picked = ++*conditions;
        else if (!bound.count && is_upper)
            g.end = limit < g.end ? limit : g.end;
        else if (!bound.count)
            g.first = limit > g.first ? limit : g.first;
        else if (is_upper && !token_is(relation + 1, "warpSize"))
            g.bounded = ++*conditions;
    }
    return g;
}

bool read_access(const name_map *variables, const token *name, guard g, access *a) {
    const size_t facts = find_number(variables, name->start, name->length);
    const token *t = name + 1;
    const bool is_cast =
        token_is(name - 1, "&") && token_is(name - 2, ")") && name[-2].partner && token_is(name[-2].partner - 1, "*");
    if (!(facts & (IN_SHARED | IS_VOLATILE)) || (token_in(name - 1, ". -> &") && !is_cast) || is_name(name - 1))
        return false;
    *a = (access){.array = name, .guard = g, .is_volatile = facts & IS_VOLATILE, .is_argument = facts & IS_ARGUMENT};
    if (token_is(t, ")") && t->partner && opens(t + 1, "[") && has_any(t->partner, t, "volatile")) {
        a->is_volatile = true;
        t++;
    }
    for (; opens(t, "["); t = token_after(t))
        a->subscript = t;
    if (!a->subscript)
        return false;
    a->index = read_sum(variables, a->subscript + 1, a->subscript->partner);
    a->index.varies |= facts & (BY_THREAD | BY_LANE);
    if (has_lane(variables, name + 1, a->subscript))
        a->index.varies = BY_THREAD; /* each thread has a row of its own */
    a->member = token_is(t, ".") ? t + 1 : NULL;
    while (token_is(t, ".") && t[1].kind)
        t += 2;
    a->is_write = token_in(t, "= += -= *= /= |= &= ^= ++ --");
    return true;
}

bool crosses_lanes(const access *write, const access *read, bool read_is_first) {
    if (!(write->index.varies & BY_LANE) ||
        !same_tokens(write->array + 1, write->subscript, read->array + 1, read->subscript))
        return false;
    if (write->member && read->member && !tokens_equal(write->member, read->member))
        return false;
    const guard *g = &write->guard;
    const bool is_volatile = write->is_volatile || read->is_volatile;
    if (g->picked && (!is_volatile || read_is_first || g->picked == read->guard.picked))
        return false;
    const sum added = sum_without(&read->index, &write->index), lost = sum_without(&write->index, &read->index);
    if (!added.count && !lost.count) {
        const long long distance = added.constant, lanes = g->end - g->first < WARP ? g->end - g->first : WARP;
        if (distance > 0)
            return !read_is_first && distance < lanes;
        return distance < 0 && -distance < lanes && (!read_is_first || -distance < WARP / 2) &&
               (is_volatile || !read->guard.picked);
    }

    /* A multiple, or the block's size, leads to another row of the same thread's. */
    for (unsigned i = 0; i < added.count; i++)
        if (has_any(added.terms[i].first, added.terms[i].end, "* blockDim warpSize"))
            return false;
    const bool is_step = !lost.count && added.count == 1 && !added.constant;
    if (read_is_first)
        return is_step && added.terms[0].is_negative && g->in_tree_loop && !g->bounded;
    if (g->bounded && g->bounded == read->guard.bounded)
        return false;
    if (is_step && g->in_tree_loop && read->guard.in_tree_loop)
        return true;
    /* The first thread's element is written before any other thread runs. A picked thread may be reading its own. */
    const bool is_first = !added.count && !added.constant, is_far = !lost.count && llabs(added.constant) >= WARP;
    const bool may_be_own = read->guard.picked && !(read->index.varies & BY_THREAD) && !read->guard.in_loop;
    return is_volatile && !read->is_argument && !is_first && !is_far && !may_be_own;
}
