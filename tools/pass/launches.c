#include "launches.h"

#include <stdlib.h>

/* `t` is a >. Returns its <, or null. */
static const token *opening_angle(const token *t, const token *limit) {
    for (size_t depth = 0; t > limit && !token_is(t, ";"); t = (t->partner && t->partner < t ? t->partner : t) - 1)
        if (token_is(t, ">"))
            depth++;
        else if (token_is(t, "<") && --depth == 0)
            return t;
    return NULL;
}

static bool ends_operand(const token *t) {
    if (opens(t, ")"))
        return !token_in(t->partner - 1, "if while for switch constexpr") && !token_is(t - 1, "void");
    return is_name(t) || token_in(t, "] >");
}

/* Returns the first token of the kernel that ends at `t`, which must come after `limit`; or null. */
static const token *start_of_kernel(const token *t, const token *limit) {
    while (t && t > limit) {
        if (token_is(t, ">")) {
            t = opening_angle(t, limit);
            t = t ? t - 1 : NULL;
        } else if (opens(t, ")") || opens(t, "]")) {
            if (!ends_operand(t->partner - 1))
                return t->partner > limit ? t->partner : NULL;
            t = t->partner - 1;
        } else if (is_name(t)) {
            const token *joint = t - 1 - token_is(t - 1, "template");
            if (!token_in(joint, ":: . ->"))
                return t;
            if (!ends_operand(joint - 1))
                return joint;
            t = joint - 1;
        } else {
            return NULL;
        }
    }
    return NULL;
}

/* Returns the parenthesis after >>>, or null. It is the last such, since template arguments can end the same way. */
static const token *find_arguments(const token *t) {
    const token *found = NULL;
    for (size_t angles = 0; t->kind && !token_in(t, "; ) ] }") && !starts_launch(t); t = token_after(t)) {
        if (angles >= 3 && opens(t, "("))
            found = t;
        if (t->kind != TOKEN_DIRECTIVE)
            angles = token_is(t, ">") ? angles + 1 : 0;
    }
    return found;
}

/* Sets `ends` to the comma or parenthesis after each argument, and returns how many there are. With a pack, 0. */
static size_t split_arguments(const token *open, const token ***ends) {
    size_t count = 0, most = 0, *counts_at_angles = NULL, angles = 0, most_angles = 0;
    for (const token *t = open + 1; t <= open->partner; t = token_after(t)) {
        if (token_is(t, "...") && !token_is(t - 1, "sizeof")) {
            count = 0;
            break;
        }
        if (token_is(t, ",") || t == open->partner) {
            if (count == most)
                *ends = grow((void *)*ends, most++, sizeof(void *));
            (*ends)[count++] = t;
        } else if (token_is(t, "<") && t[-1].kind == TOKEN_WORD) {
            if (angles == most_angles)
                counts_at_angles = grow(counts_at_angles, most_angles++, sizeof *counts_at_angles);
            counts_at_angles[angles++] = count;
        } else if (token_is(t, ">") && angles && token_in(t + 1, "( { :: > , )")) {
            /* No operand follows, so the commas since the < were a template's. */
            count = counts_at_angles[--angles];
        }
    }
    free(counts_at_angles);
    return count;
}

/* A null pointer written as 0, or a list in braces, has no type to be passed on with. */
static bool needs_parameters_type(const token *t, const token *end) {
    if (opens(t, "{"))
        return t->partner == end - 1;
    while (t < end && opens(t, "(") && t->partner == end - 1)
        t++, end--;
    return t + 1 == end && token_in(t, "0 0L 0l 0u 0U 0UL 0LL 0ULL 0x0 __null");
}

/* Writes the lambda's parameters, and the arguments that it gives the kernel. Those with no type move there. */
static void plan_arguments(edits *e, const token *open, text *parameters, text *arguments) {
    const token **ends = NULL;
    const size_t count = split_arguments(open, &ends);
    size_t passed = 0;
    text_add(parameters, "");
    for (size_t i = 0; i < count; i++) {
        const token *separator = i ? ends[i - 1] : open, *first = separator + 1, *end = ends[i];
        const bool moves = needs_parameters_type(first, end);
        text_add(arguments, i ? ", " : "");
        if (moves) {
            copy_tokens(e, arguments, first, end);
            erase(e, first, e->failed ? first : end);
        } else {
            text_printf(parameters, "%sauto &cuk__%zu", passed ? ", " : "", i);
            text_printf(arguments, "cuk__%zu", i);
        }
        if (i && (moves || !passed))
            erase(e, separator, separator + 1);
        passed += !moves;
    }
    if (passed == count) {
        parameters->length = arguments->length = 0;
        text_add(parameters, "auto &...cuk__all");
        text_add(arguments, "cuk__all...");
    }
    free((void *)ends);
}

void rewrite_launch(edits *e, const kernel_bounds *bounds, const token *open, const token *previous) {
    const token *kernel = start_of_kernel(open - 1, previous), *configuration = open + 1 + token_is(open, "<<");
    const token *call = find_arguments(configuration);
    if (!kernel || !call) {
        refuse(e, open,
               kernel ? "this launch does not have the form kernel<<<grid, block>>>(arguments)"
                      : "no kernel's name comes before this <<<");
        return;
    }
    text spelling = {0}, parameters = {0}, arguments = {0};
    qualified_name name;
    const bool is_named = read_qualified_name(kernel, open, &name);
    spell_tokens(&spelling, is_named ? name.first : kernel, is_named ? name.end : open);
    plan_arguments(e, call, &parameters, &arguments);

    text *head = before(e, kernel);
    text_add(head, " ::cuk__cpu::launch(");
    text_quote(head, spelling.bytes);
    text_add(head, ", ");
    write_bounds_query(bounds, e, head, is_named ? &name : NULL, parameters.bytes, arguments.bytes);
    erase(e, open, configuration);
    if (is_named) {
        text_printf(head, ", [=](%s) { ", parameters.bytes);
        text_printf(after(e, open), "(%s); }, ", arguments.bytes);
    } else {
        /* An expression such as kernels[i++] is evaluated once. */
        text_add(head, ", [=, cuk__kernel = ");
        text_printf(after(e, open), "](%s) { cuk__kernel(%s); }, ", parameters.bytes, arguments.bytes);
    }
    const token *close = call;
    for (int angles = 0; angles < 3;)
        if ((--close)->kind != TOKEN_DIRECTIVE)
            text_add(replace(e, close), ++angles == 1 ? ")" : "");
    free(spelling.bytes);
    free(parameters.bytes);
    free(arguments.bytes);
}
