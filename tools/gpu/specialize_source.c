/* A kernel stays a kernel, so its launch bounds, its other attributes and the source's launches of it are untouched.
   Only its body is wrapped, in a scope where each fixed parameter is hidden by a variable of the same name and type:

       void median(int n, int count) { const auto cuk__given_1 = count;
           { decltype(count) count = cuk__pick(1, cuk__given_1); { the body } } } */
#include "specialize.h"

#include "../read/edits.h"

/* A pack may stand for any number of parameters, so only those before it have a known position. */
static size_t count_before_pack(const declarators *parameters) {
    EACH (const declarator, p, *parameters)
        if (token_is((p->name ? p->name : p->end) - 1, "..."))
            return (size_t)(p - parameters->items);
    return parameters->count;
}

/* Every overload and instance of a row's name is wrapped, since only the compiler knows which one the row means. */
static void open_kernel(edits *e, const declaration *kernel, const rows *wanted) {
    const declarators parameters = read_parameters(kernel->list);
    const size_t known = count_before_pack(&parameters);
    uint64_t positions = 0;
    EACH (const row, r, *wanted)
        if (r->fixed && tokens_equal(kernel->name, target_name(r)) &&
            (known < parameters.count || known == r->types.count))
            positions |= r->fixed;

    text saved = {0}, hidden = {0};
    for (size_t i = 0; i < known && positions; i++, positions >>= 1) {
        const token *name = parameters.items[i].name;
        if (name && positions & 1) {
            text_printf(&saved, "const auto cuk__given_%zu = %.*s; ", i, TOKEN_TEXT(name));
            text_printf(&hidden, "decltype(%.*s) %.*s = ::cuk__glue::cuk__pick(%zu, cuk__given_%zu); ",
                        TOKEN_TEXT(name), TOKEN_TEXT(name), i, i);
        }
    }
    if (saved.length) {
        text_printf(before(e, kernel->body), "{ %s{ %s", saved.bytes, hidden.bytes);
        text_add(after(e, kernel->body->partner), " } }");
    }
}

/* Its value in the PTX tells the kernel's symbol. glue/expand.hpp has declared cuk__like_this, with __device__. */
static void add_kernel_pointer(text *to, const declaration *model, const row *kernel) {
    const char *target = spell(kernel->target + 1, kernel->target->partner);
    text_printf(to,
                "\nextern \"C\" { %s " KERNEL_POINTER
                "%.*s = (const void *)static_cast<decltype(::cuk__glue::cuk__match<void %s>(%s, 0))>(%s); }\n",
                spell(model->first, model->end - 2), TOKEN_TEXT(&kernel->name),
                spell(kernel->list, kernel->list->partner + 1), target, target);
}

text open_parameters(const token_list *tokens, const char *stem) {
    const rows marked = read_rows(tokens, NULL), own = read_rows(tokens, stem);
    const declarations all = list_declarations(read_declarations(tokens));
    const declaration *model = NULL;
    EACH (const declaration *, d, all)
        model = token_is((*d)->end - 2, "cuk__like_this") ? *d : model;

    edits e = start_edits(tokens);
    EACH (const row, r, marked)
        erase(&e, r->macro - 1, r->end);
    EACH (const row, r, own)
        if (model && r->fixed)
            add_kernel_pointer(before(&e, tokens->end), model, r);
    if (model)
        erase(&e, model->head, model->end);
    EACH (const declaration *, d, all)
        if ((*d)->body && is_kernel(*d))
            open_kernel(&e, *d, &own);
    return finish_edits(&e);
}
