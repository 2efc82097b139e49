/* A kernel stays a kernel, so its launch bounds, its other attributes and the source's launches of it are untouched.
   Only its body is wrapped, in a scope where each fixed parameter is hidden by a variable of the same name and type:

       void median(int n, int count) { const auto cuk__given_1 = count;
           { decltype(count) count = cuk__pick(1, cuk__given_1); { the body } } } */
#include "specialize.h"

#include "../read/edits.h"

/* Every overload and instance of a row's name is wrapped, since only the compiler knows which one the row means. */
static void open_kernel(edits *e, const declaration *kernel, const rows *wanted) {
    const declarators parameters = read_parameters(kernel->list);
    size_t known = 0; /* a pack may stand for any number, so only those before it have a known position */
    while (known < parameters.count && !*dots_of(&parameters.items[known]))
        known++;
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

text open_parameters(const token_list *tokens, const rows *own) {
    const declarations all = list_declarations(read_declarations(tokens));
    edits e = start_edits(tokens);
    EACH (const declaration *, d, all)
        if ((*d)->body && is_kernel(*d))
            open_kernel(&e, *d, own);
    return finish_edits(&e);
}
