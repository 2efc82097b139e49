#include "host_side.h"

#include "device_code.h"

typedef struct merger {
    const pass_options *options;
    edits device, host;
    name_map renamed; /* the names that have a second definition for the host */
} merger;

static void add_line_marker(const merger *m, text *to, const token *t) {
    const bool is_cl = m->options->is_microsoft && !m->options->is_clang;
    text_printf(to, "\n#%s %u %s%s\n", is_cl ? "line" : "", t->line, quote(t->file),
                t->in_system_header && !is_cl ? " 3" : "");
}

/* Copies tokens of one side into the other, which then goes on at `place`. Each keeps its own line. */
static void transplant(const merger *m, text *to, const edits *from, const token *first, const token *end,
                       const token *place) {
    add_line_marker(m, to, first);
    add_edited(to, from, first, end - 1);
    add_line_marker(m, to, place);
}

static bool is_renamed(const merger *m, const token *t) {
    return t->kind == TOKEN_WORD && find_word(&m->renamed, t) && !token_in(t - 1, ". ->");
}

static bool differs(const merger *m, const declaration *d, const declaration *h) {
    if (d->end - d->head != h->end - h->head)
        return true;
    for (const token *s = d->head, *t = h->head; s < d->end; s++, t++)
        if (!tokens_equal(s, t) || (m->renamed.count && is_renamed(m, t)))
            return true;
    return false;
}

/* A function's own parameter hides a renamed constant. */
static void rename_in(merger *m, const declaration *h, const token *first) {
    for (const token *t = first; t < h->end; t++)
        if (is_renamed(m, t) && !is_erased(&m->host, t) &&
            !(h->list && first > h->list && find_token(h->list, h->list->partner, spell(t, t + 1))))
            text_printf(replace(&m->host, t), "%.*s_cuk__host", TOKEN_TEXT(t));
}

/* What stays the same where the two sides define one thing in two ways. */
static const char *key_of(const declaration *d) {
    text key = {0};
    text_printf(&key, "%d %d %s", (int)d->kind, d->body != NULL, spell(d->head, d->first));
    const token_set names = declared_names(d);
    if (d->kind == DECLARES_NAMESPACE || d->kind == DECLARES_NOTHING)
        text_printf(&key, " %s:%u", d->head->file, d->head->line);
    else if (names.count)
        text_printf(&key, " %.*s%s", TOKEN_TEXT(names.items[0]),
                    d->kind == DECLARES_CLASS ? spell(names.items[0], d->body) : "");
    else
        text_add(&key, d->list ? spell(d->name, d->list) : spell(d->first, d->body ? d->body : d->end));
    const declarators parameters = d->list ? read_parameters(d->list) : (declarators){0};
    EACH (const declarator, p, parameters)
        text_printf(&key, ",%s", spell(p->first, p->name ? p->name : p->end));
    return key.bytes;
}

/* The host's body may know its parameters by other names. */
static void add_host_body(merger *m, text *to, const declaration *d, const declaration *h) {
    const declarators ours = d->list ? read_parameters(d->list) : (declarators){0},
                      theirs = h->list ? read_parameters(h->list) : ours;
    for (size_t i = 0; i < ours.count && i < theirs.count; i++)
        if (ours.items[i].name && theirs.items[i].name && !tokens_equal(ours.items[i].name, theirs.items[i].name))
            text_printf(to, " auto &%.*s = %.*s;", TOKEN_TEXT(theirs.items[i].name), TOKEN_TEXT(ours.items[i].name));
    rename_in(m, h, h->body);
    transplant(m, to, &m->host, h->body, h->end, d->end - 1);
}

/* A __device__ lambda in a host function is device code. */
static void take_device_lambdas(merger *m, const declaration *d, const declaration *h) {
    const token *ours = d->body, *theirs = h->body;
    while ((ours = find_token(ours, d->end, "__device__")) != NULL &&
           (theirs = find_token(theirs, h->end, "__device__")) != NULL) {
        const declaration on_device = read_declaration(ours++, d->end), on_host = read_declaration(theirs++, h->end);
        if (!on_device.body || !on_host.body)
            continue;
        text *to = before(&m->host, on_host.body);
        text_add(to, "{ if (::cuk__cpu::is_in_kernel())");
        transplant(m, to, &m->device, on_device.body, on_device.end, on_host.body);
        text_add(to, "else " HOST_SIDE " ");
        text_add(after(&m->host, on_host.end - 1), " }");
        ours = on_device.end, theirs = on_host.end;
    }
}

static void merge_function(merger *m, const declaration *d, const declaration *h) {
    const bool is_for_device = has_specifier(d, "__global__ __device__");
    if (is_for_device && has_specifier(h, "__global__ __device__") && !has_specifier(h, "__host__"))
        return;
    text *to = after(&m->device, d->end - 1 - token_is(d->end - 1, ";"));
    /* A library that does not see __CUDACC__ marks none of its functions. */
    if (is_for_device || d->head->in_system_header || has_specifier(d, "constexpr")) {
        text_add(before(&m->device, d->body), "{ if (::cuk__cpu::is_in_kernel()) ");
        text_add(to, " else " HOST_SIDE " {");
        add_host_body(m, to, d, h);
        text_add(to, "} }");
    } else {
        take_device_lambdas(m, d, h);
        erase(&m->device, d->head, d->end);
        rename_in(m, h, h->list);
        transplant(m, to, &m->host, h->head, h->end, d->end - 1);
    }
}

/* A constant, an alias or a host variable. A constexpr function must have its side's value when it is compiled. */
static bool is_defined_twice(const declaration *d) {
    if (d->outer->kind != DECLARES_NAMESPACE || d->head->in_system_header)
        return false;
    return d->list ? has_specifier(d, "constexpr") && !token_is(d->name, "operator") && !find_owner(d)
                   : !has_specifier(d, "__device__ __constant__ __managed__ __shared__ struct class union extern");
}

static void merge_members(merger *m, const declaration *for_device, const declaration *for_host);

static void merge(merger *m, const declaration *d, const declaration *h) {
    if (!differs(m, d, h))
        return;
    if (d->kind == DECLARES_NAMESPACE || d->kind == DECLARES_CLASS) {
        merge_members(m, d, h);
    } else if (!is_defined_twice(d)) {
        if (d->list && d->body)
            merge_function(m, d, h);
    } else {
        const token_set names = declared_names(h);
        if (has_specifier(h, "const constexpr typedef using enum") && !token_is(h->first + 2, "::"))
            EACH (const token *, name, names)
                keep_word(&m->renamed, *name);
        else
            erase(&m->device, d->head, d->end);
        rename_in(m, h, h->head);
        transplant(m, after(&m->device, d->end - 1), &m->host, h->head, h->end, d->end - 1);
    }
}

static void add_host_only(merger *m, const declaration *h, const token *place) {
    rename_in(m, h, h->head);
    transplant(m, before(&m->device, place), &m->host, h->head, h->end, place);
}

/* For each of the host's members, the position of the device's that is the same thing, plus 1, or else 0. */
static size_t *match_members(declarations device, declarations host) {
    typedef LIST(size_t) positions;
    name_map by_key = {0};
    for (size_t i = device.count; i > 0; i--) {
        const char *key = key_of(device.items[i - 1]);
        positions *namesakes = place_value(&by_key, WHOLE(key), sizeof *namesakes);
        (void)APPEND(*namesakes, i);
    }
    size_t *match = allocate(host.count, sizeof *match);
    for (size_t i = 0; i < host.count; i++) {
        const char *key = key_of(host.items[i]);
        positions *namesakes = find_name(&by_key, WHOLE(key));
        if (namesakes && namesakes->count)
            match[i] = namesakes->items[--namesakes->count];
    }
    return match;
}

/* The sides may include a header at different places. What the host's text needs is then moved up. */
static void merge_members(merger *m, const declaration *for_device, const declaration *for_host) {
    const declarations device = for_device->members, host = for_host->members;
    const size_t count = device.count, *match = match_members(device, host);
    size_t *twin = allocate(count + 1, sizeof *twin), next = 0;
    for (size_t k = 0; k < host.count; k++)
        if (match[k])
            twin[match[k] - 1] = k + 1;
    for (size_t i = 0; i <= count; i++) {
        const declaration *d = i < count ? device.items[i] : NULL;
        const declaration *h = twin[i] ? host.items[twin[i] - 1] : NULL;
        const token *place = d ? d->head : for_device->body ? for_device->body->partner : for_device->end;
        const size_t needed = d && h && differs(m, d, h) ? twin[i] - 1 : 0;
        for (; next < host.count && (next < needed || match[next] <= i); next++) {
            const declaration *early = host.items[next];
            const declaration *late = match[next] > i ? device.items[match[next] - 1] : NULL;
            if (late && !differs(m, late, early)) {
                erase(&m->device, late->head, late->end);
                twin[match[next] - 1] = 0;
                add_host_only(m, early, place);
            } else if (!match[next]) {
                add_host_only(m, early, place);
            }
        }
        if (d && h)
            merge(m, d, h);
    }
}

text merge_host_side(const token_list *device, const token_list *host, const pass_options *options) {
    merger m = {options, start_edits(device), start_edits(host), {0}};
    merge(&m, read_declarations(device), read_declarations(host));
    return finish_edits(&m.device);
}
