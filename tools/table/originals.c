#include "originals.h"

static token_list read_directive(const token *t) {
    return read_tokens(t->start + 1, t->length - 1, t->file);
}

bool is_directive(const token *t, const char *names) {
    if (t->kind != TOKEN_DIRECTIVE) /* NOLINT(clang-analyzer-core.NullDereference): no list of tokens is null */
        return false;
    return token_in(read_directive(t).first, names);
}

token macro_of(const token *directive) {
    const token_list words = read_directive(directive);
    const token *t = words.first;
    token macro = {.start = directive->start};
    if (t->kind && token_in(t, "ifdef ifndef define"))
        macro = t[1];
    else if (token_is(t, "if") && token_is(t + 1, "!") && token_is(t + 2, "defined") && token_after(t + 3) == words.end)
        macro = t[3 + token_is(t + 3, "(")];
    return macro;
}

/* One spelling for each file, whichever way a compiler prints it. It is a key, which links could keep from opening. */
static const char *key_of(const char *path) {
    text key = {0};
    text_add(&key, "");
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        if (length == 2 && starts_with(path, "..")) {
            while (key.length && key.bytes[--key.length] != '/')
                continue;
            key.bytes[key.length] = '\0';
        } else if (length > 1 || (length && *path != '.')) {
            text_printf(&key, "/%.*s", (int)length, path);
        }
    }
#ifdef _WIN32
    _strlwr(key.bytes);
#endif
    return key.bytes;
}

const original *find_original(const originals *all, const char *path) {
    const char *key = key_of(path);
    return find_name(&all->by_path, WHOLE(key));
}

/* Null unless exactly one file's path ends so. */
static const original *find_by_ending(const originals *all, const char *name) {
    const char *ending = key_of(name);
    const original *found = NULL;
    size_t count = 0;
    EACH (original *const, file, all->files)
        if (ends_with((*file)->key, ending) && !count++)
            found = *file;
    return count == 1 ? found : NULL;
}

inclusion read_include(const originals *all, const original *from, const token *directive) {
    const char *open = read_directive(directive).first[1].start, *end = directive->start + directive->length;
    const char mark = open < end && *open == '<' ? '>' : open < end && *open == '"' ? '"' : '\0';
    const char *close = mark ? memchr(open + 1, mark, (size_t)(end - open - 1)) : NULL;
    if (!close)
        return (inclusion){.is_by_macro = true};
    const char *name = format("%.*s", (int)(close - open - 1), open + 1);
    const bool is_absolute = strchr("/\\", *name) || name[1] == ':';
    const char *beside =
        format("%.*s%s", is_absolute ? 0 : (int)(file_name(from->path) - from->path), from->path, name);
    if (mark == '"' && is_readable(beside))
        return (inclusion){.beside = beside, .file = find_original(all, beside)};
    return (inclusion){.file = find_by_ending(all, name)};
}

static const token *find_guard(const token_list *tokens) {
    const token *guard = tokens->first;
    while (is_directive(guard, "include pragma"))
        guard++;
    if (!is_directive(guard, "if ifndef") || !is_directive(guard + 1, "define"))
        return NULL;
    const token tested = macro_of(guard), defined = macro_of(guard + 1);
    size_t depth = 0;
    for (const token *t = guard; t->kind && tokens_equal(&tested, &defined); t++) {
        depth += is_directive(t, "if ifdef ifndef");
        if (is_directive(t, "endif") ? --depth == 0 : depth == 1 && is_directive(t, "else elif"))
            return t + 1 == tokens->end ? guard : NULL;
    }
    return NULL;
}

static const char *row_key(const token *macro, const token *name) {
    return format("%.*s %.*s", TOKEN_TEXT(macro), TOKEN_TEXT(name));
}

static void note_plain_row(originals *all, const token *macro) {
    const token *close = macro[1].partner;
    if (!token_is(macro + 1, "(") || !close || close - macro < 6)
        return;
    for (const token *t = macro; t < close; t++)
        if (t->kind == TOKEN_DIRECTIVE)
            return;
    const char *key = row_key(macro, macro + 4);
    add_name(&all->plain_rows, WHOLE(key), macro);
    for (const token *t = macro + 5; t < close; t++)
        keep_word(&all->plain_words, t);
}

/* Every calling file defines CUK_C_TYPES. */
static bool opens_uncertain(const original *file, const token *t, size_t depth) {
    if (t == file->guard || !is_directive(t, "if ifdef ifndef"))
        return false;
    const token macro = macro_of(t);
    return depth || !is_directive(t, "ifdef") || !token_is(&macro, "CUK_C_TYPES");
}

static void mark_certain(originals *all, original *file) {
    if (!file || file->certain.count)
        return;
    size_t depth = 0;
    const token *enclosed_until = file->tokens.first;
    for (const token *t = file->tokens.first; t->kind; t++) {
        depth += opens_uncertain(file, t, depth);
        depth -= depth && is_directive(t, "endif");
        if (depth || t < enclosed_until)
            continue;
        token_set *on_line = place_value(&file->certain, (const char *)&t->line, sizeof t->line, sizeof *on_line);
        (void)APPEND(*on_line, t);
        if (token_is(t, "("))
            enclosed_until = token_after(t);
        else if (is_row_macro(t))
            note_plain_row(all, t);
        else if (is_directive(t, "include"))
            mark_certain(all, (original *)read_include(all, file, t).file);
    }
}

static void add_original(originals *all, const char *path) {
    if (find_original(all, path) || !is_readable(path))
        return;
    original *file = *APPEND(all->files, allocate(1, sizeof *file));
    *file = (original){.path = path, .key = key_of(path), .content = read_file(path)};
    add_name(&all->by_path, WHOLE(file->key), file);
    /* To a compiler, a carriage return alone ends a line too. */
    for (char *c = file->content.bytes; (c = strchr(c, '\r')) != NULL; c++)
        *c = c[1] == '\n' ? '\r' : '\n';
    file->tokens = read_tokens(file->content.bytes, file->content.length, path);
    file->guard = find_guard(&file->tokens);
}

originals read_originals(const token_list *preprocessed, const char *root, const char *table) {
    originals all = {0};
    for (size_t i = 0; i < preprocessed->files.count; i++)
        add_original(&all, preprocessed->files.items[i]);
    mark_certain(&all, (original *)find_original(&all, root));
    mark_certain(&all, (original *)find_original(&all, table));
    return all;
}

bool is_certain(const originals *all, const token *t) {
    const original *file = find_original(all, t->file);
    const token_set *on_line = file ? find_name(&file->certain, (const char *)&t->line, sizeof t->line) : NULL;
    for (size_t i = 0; on_line && i < on_line->count; i++)
        if (tokens_equal(on_line->items[i], t))
            return true;
    return false;
}

/* The table's own macros, which make float4 a cuk_float4, are the same for every file. */
static bool survives(const token *word, const row *r) {
    if (token_in(word, "bool restrict __restrict__ __grid_constant__ __half __nv_bfloat16"))
        return true;
    for (const token *t = r->macro; t < r->macro[1].partner; t++) {
        const size_t prefix = token_begins(t, "cuk_") && t->length > word->length ? strlen("cuk_") : 0;
        if (t->length == prefix + word->length && !memcmp(t->start + prefix, word->start, word->length))
            return true;
    }
    return false;
}

const token *find_plain_row(const originals *all, const row *r) {
    const char *key = row_key(r->macro, &r->name);
    return find_name(&all->plain_rows, WHOLE(key));
}

bool row_varies(const originals *all, const row *r) {
    const token *written = find_plain_row(all, r);
    if (!written)
        return true;
    for (const token *t = written + 5; t < written[1].partner; t++)
        if (t->kind == TOKEN_WORD && !survives(t, r))
            return true;
    return false;
}
