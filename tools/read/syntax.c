#include "syntax.h"

bool is_type_keyword(const token *t) {
    return token_in(t, "void bool _Bool char short int long signed __signed__ unsigned float double _Complex "
                       "__complex__ __int8 __int16 __int32 __int64 __int128");
}

bool is_restrict(const token *t) {
    return token_in(t, "restrict __restrict __restrict__");
}

bool is_qualifier(const token *t) {
    if (!token_begins(t, "_"))
        return token_in(t, "const volatile restrict register typename typedef static extern inline constexpr "
                           "consteval constinit thread_local mutable virtual explicit friend template");
    return token_in(t, "__restrict __restrict__ __const __volatile__ _Atomic __extension__ __grid_constant__ __inline "
                       "__inline__ __forceinline __thread __unaligned __ptr64 __cdecl __stdcall __vectorcall _Nonnull "
                       "_Nullable __global__ __device__ __host__ __shared__ __constant__ __managed__ __noinline__ "
                       "__inline_hint__");
}

bool is_name(const token *t) {
    return t->kind == TOKEN_WORD && !token_in(t, "return else do case goto throw new delete sizeof and or not xor "
                                                 "bitand bitor compl not_eq co_return if while for switch");
}

static bool is_attribute(const token *t) {
    return token_in(t, "__attribute__ __attribute __declspec alignas _Alignas __align__ __launch_bounds__ "
                       "__cluster_dims__ __block_size__ __maxnreg__");
}

bool takes_operand(const token *t) {
    return is_attribute(t) || token_in(t, "decltype __decltype typeof __typeof__ __typeof noexcept throw requires asm "
                                          "__asm __asm__ static_assert _Static_assert sizeof alignof explicit _Atomic");
}

const token *skip_attributes(const token *t) {
    for (;;) {
        if (t->kind == TOKEN_DIRECTIVE || (token_is(t, "[") && token_is(t + 1, "[")))
            t = token_after(t);
        else if (t->kind == TOKEN_WORD && token_is(t + 1, "(") && is_attribute(t))
            t = token_after(t + 1);
        else
            return t;
    }
}

enum { DEEPEST = 256, FARTHEST = 128 }; /* these keep the time in proportion to the input */

/* As N is, after `template <int N,`. */
static bool is_value_parameter(const token *word) {
    for (const token *t = word - 1; t->kind && word - t < FARTHEST && !token_is(t, ";"); t--)
        if (tokens_equal(t, word) && token_in(t + 1, ", = >"))
            return !token_in(t - 1, "class typename < , ::");
    return false;
}

/* A < after a bracket or a number compares. So does one after a space or a value, if `is_wary`. If another does, a
 * function's body or a semicolon ends the search. */
static const token *match_angles(const token *open, const token *end, bool is_wary) {
    size_t depth = 0;
    for (const token *t = open; t < end && depth < DEEPEST; t = token_after(t)) {
        if (t->kind != TOKEN_PUNCTUATION)
            continue;
        if (*t->start == ';' ||
            (*t->start == '{' && token_in(t - 1, ") const noexcept") && !token_in(token_after(t), ", >")))
            break;
        depth +=
            token_is(t, "<") &&
            (t == open || (t[-1].kind == TOKEN_WORD && (!is_wary || (is_joined(t) && !is_value_parameter(t - 1)))));
        if (token_is(t, ">") && --depth == 0)
            return t + 1;
    }
    return NULL;
}

const token *skip_angles(const token *open, const token *end) {
    return match_angles(open, end, false);
}

/* Where a type stands, `open` cannot compare. So if it seems not to end, it holds something like `N < 4`. */
static const token *skip_type_angles(const token *open, const token *end) {
    const token *closed = skip_angles(open, end);
    return closed ? closed : match_angles(open, end - open > FARTHEST ? open + FARTHEST : end, true);
}

const token *skip_template_heads(const token *t, const token *end) {
    for (const token *next; t < end && token_is(t, "template") && token_is(t + 1, "<"); t = next)
        if ((next = skip_type_angles(t + 1, end)) == NULL)
            break;
    return t;
}

/* The name is the first word, after the type, that is no keyword and qualifies no other. */
static const token *find_declared_name(const token *first, const token *end, bool after_type) {
    for (const token *t = skip_attributes(first), *closed; t < end; t = skip_attributes(t)) {
        if (token_is(t, "<") && (closed = skip_type_angles(t, end)) != NULL) {
            t = closed;
        } else if (t->kind != TOKEN_WORD) {
            if (t->kind != TOKEN_STRING && !token_in(t, "* & && :: ... { ("))
                break;
            after_type |= token_is(t, "{");
            t = token_is(t, "{") ? token_after(t) : t + 1;
        } else if (takes_operand(t) && token_is(t + 1, "(")) {
            after_type = true;
            t = token_after(t + 1);
        } else if (is_qualifier(t) || token_in(t, "struct class union enum")) {
            t++;
        } else {
            closed = token_is(t + 1, "<") ? skip_type_angles(t + 1, end) : NULL;
            const bool qualifies = token_is(closed ? closed : t + 1, "::") && !is_type_keyword(t);
            if (after_type && !qualifies && !is_type_keyword(t) && !token_is(t, "auto"))
                return t;
            after_type |= !qualifies;
            t++;
        }
    }
    return NULL;
}

/* In a value, < opens a template's arguments only if no name or number follows them. */
static const token *skip_value(const token *t, const token *end) {
    while (t < end && !token_in(t, ", ;")) {
        const token *closed = token_is(t, "<") ? skip_angles(t, end) : NULL;
        t = closed && (closed == end || closed->kind == TOKEN_PUNCTUATION) ? closed : token_after(t);
    }
    return t < end ? t : end;
}

declarator read_declarator(const token *first, const token *end, bool after_type) {
    const token *t = first;
    for (const token *closed; t < end && !token_in(t, ", = ;"); t = closed ? closed : token_after(t))
        closed = token_is(t, "<") ? skip_type_angles(t, end) : NULL;
    declarator found = {.first = first, .end = t < end ? t : end, .next = skip_value(t, end)};
    found.name = find_declared_name(first, found.end, after_type);
    t = found.name && token_is(found.name + 1, "<") ? skip_angles(found.name + 1, end)
        : found.name                                ? found.name + 1
                                                    : NULL;
    found.list = t && t < end && opens(t, "(") ? t : NULL;
    return found;
}

declarators read_parameters(const token *open) {
    declarators list = {0};
    const token *close = open->partner;
    if (open + 1 == close || (open + 2 == close && token_is(open + 1, "void")))
        return list;
    for (const token *t = open; t < close;)
        t = APPEND(list, read_declarator(t + 1, close, false))->next;
    return list;
}

bool read_qualified_name(const token *t, const token *end, qualified_name *name) {
    while (t < end && opens(t, "(") && t->partner == end - 1)
        t++, end--;
    *name = (qualified_name){t, NULL, end};
    for (t += token_is(t, "::"); t < end; t++) {
        t += token_is(t, "template");
        if (t >= end || t->kind != TOKEN_WORD)
            return false;
        name->last_word = t++;
        if (t < end && token_is(t, "<"))
            t = skip_angles(t, end);
        if (t == end || !t || !token_is(t, "::"))
            return t == end;
    }
    return false;
}
