/* A GPU gives an answer for a shift by 32 or a division by 0, but a compiler that sees the constant drops the code. So
   each count and divisor that follows from a fixed parameter is written as formulas in C++, which the runtime
   tries. */
#include "flow.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_FORMS = 16, LONGEST_FORM = 8000, DEEPEST = 64 };

static strings one_form(const char *form) {
    strings forms = {0};
    add_word(&forms, form);
    return forms;
}

/* The compiler can fold a formula only if it has one result for all unknown values, so any that meets it will do as
   proof. A small one suits most shift counts, and a large one most divisors. Large ones differ, so that the difference
   of two is not taken for 0. */
static strings unknown(const value *v) {
    return one_form(format("number(is_large?%uu:1u)", 997 - 7 * (v->name ? v->name->line % 100 : 0)));
}

/* No forms means that it cannot be followed. That matters only if a fixed parameter may make it a constant. */
static strings give_up(const value *v, bool may_fold) {
    return may_fold && v->on.parameters ? (strings){0} : unknown(v);
}

static bool is_number(const value *v) {
    return v->name && v->name->kind == TOKEN_NUMBER;
}

static strings forms_of_number(const token *t) {
    const uint64_t number = strtoull(t->start, NULL, 0);
    return one_form(format("number(%" PRIu64 "u)", token_is(t - 1, "-") ? 0 - number : number));
}

/* The source as the instruction reads it. A shift's count, and a bit field's place, always have 32 bits. */
static const char *as_read(const instruction *i, size_t source, const char *form) {
    const char *type = source && starts_with_any(i->name, "sh bfe") ? "u32" : i->type;
    return ends_with(type, "64") ? form : format("uint64_t(%sint%s_t(%s))", *type == 's' ? "" : "u", type + 1, form);
}

static strings forms_of(value *v, unsigned depth);

/* What stands in for a first source that cannot be followed, if the instruction bounds it: the ends of its range. Or
   any exponent of a float or a double, since the math library shifts by those with care. */
static strings bounded_forms(const instruction *i) {
    const value *bound = i->sources.count > 1 ? i->sources.items[1] : NULL;
    if (!bound || !is_number(bound))
        return (strings){0};
    if (is_one_of(i->name, "shr bfe") && token_in(bound->name, "20 23"))
        return one_form(format("(number(1)<<%.*s)", TOKEN_TEXT(bound->name)));
    strings ends = {0};
    add_split(&ends, is_one_of(i->name, "and max") ? "number(0) number(2147483647)" : "");
    return ends;
}

/* Its formula, with each choice of its sources' forms. */
static strings forms_made_by(const instruction *i, unsigned depth) {
    strings sources[3] = {{0}}, made = {0};
    size_t choices = 1;
    for (size_t k = 0; i->formula && k < COUNT_OF(sources); k++) {
        if (strchr(i->formula, (int)('A' + k)) && k < i->sources.count)
            sources[k] = forms_of(i->sources.items[k], depth + 1);
        sources[k] = k || sources[k].count ? sources[k] : bounded_forms(i);
        choices *= strchr(i->formula, (int)('A' + k)) ? sources[k].count : 1;
    }
    for (size_t choice = 0; i->formula && choice < choices && choices <= MOST_FORMS; choice++) {
        const char *chosen[COUNT_OF(sources)] = {0};
        for (size_t k = 0, rest = choice; k < COUNT_OF(sources) && sources[k].count; rest /= sources[k++].count)
            chosen[k] = as_read(i, k, sources[k].items[rest % sources[k].count]);
        text form = {0};
        for (const char *c = i->formula; *c; c++)
            if (*c >= 'A' && *c <= 'C')
                text_add(&form, chosen[*c - 'A']);
            else
                text_append(&form, *c != 'S' ? c : *i->type == 's' ? "1" : "0", 1);
        if (form.length > LONGEST_FORM)
            return (strings){0};
        add_split(&made, form.bytes);
    }
    return made;
}

/* Every formula that the value may have. A loop that leads back to it finds that it has been given up. */
static strings forms_of(value *v, unsigned depth) {
    if (is_number(v))
        return forms_of_number(v->name);
    if (v->is_visited)
        return v->forms;
    v->is_visited = true;
    v->forms = give_up(v, v->on.may_fold);
    strings all = {0};
    for (size_t k = 0; k < v->writers.count && depth < DEEPEST; k++) {
        const instruction *writer = v->writers.items[k];
        strings made = forms_made_by(writer, depth);
        made = made.count ? made : give_up(v, writer->on.may_fold);
        add_words(&all, &made);
        if (!made.count || all.count > (v->on.parameters ? MOST_FORMS : 1))
            return v->forms;
    }
    return v->forms = all.count ? all : v->forms;
}

static void add_condition(text *to, const char *formula, int parameter) {
    const char *test = format("if (!holds([&]([[maybe_unused]] bool is_large) { return %s; }))", formula);
    if (!strstr(string_of(to), test))
        text_printf(to, "    %s return %d;\n", test, parameter);
}

int add_conditions(text *to, const ptx_symbols *functions, uint64_t fixed) {
    const instructions all = read_flow(functions, fixed);
    EACH (instruction *, item, all) {
        const instruction *i = *item;
        const bool divides = is_one_of(i->name, "div rem") && i->formula, rotates = starts_with(i->name, "shf.");
        const size_t at = rotates ? 2 : 1;
        if (!(divides || rotates || is_one_of(i->name, "shl shr bfe")) || at >= i->sources.count)
            continue;
        value *operand = i->sources.items[at];
        int parameter = 0;
        while (parameter < MAX_PARAMETERS && !(operand->on.parameters >> parameter & 1))
            parameter++;
        if (parameter == MAX_PARAMETERS)
            continue;
        const strings forms = forms_of(operand, 0);
        if (!forms.count)
            return parameter;
        EACH (const char *, form, forms) {
            const char *read = as_read(i, at, *form);
            /* A rotation is two shifts in the source, by the count and by the rest of the width. */
            add_condition(to,
                          divides   ? format("%s != 0", read)
                          : rotates ? format("%s - 1 < 31", read)
                                    : format("%s < %d", read, (int)strtol(i->type + !!*i->type, NULL, 10)),
                          parameter);
            if (divides && *i->type == 's')
                add_condition(to, format("%s + 1 != 0", read), parameter);
        }
    }
    return -1;
}
