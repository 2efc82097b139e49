#include "originals.h"

#include "../common/files.h"

#include <stdlib.h>

static token_list read_directive(const token *t) {
    return read_tokens(t->start + 1, t->length - 1, t->file);
}

bool is_directive(const token *t, const char *names) {
    if (t->kind != TOKEN_DIRECTIVE)
        return false;
    token_list words = read_directive(t);
    const bool is = words.first->kind && token_in(words.first, names);
    free_tokens(&words);
    return is;
}

token macro_of(const token *directive) {
    token_list words = read_directive(directive);
    const token *t = words.first;
    token macro = {.start = directive->start};
    if (t->kind && token_in(t, "ifndef define"))
        macro = t[1];
    else if (token_is(t, "if") && token_is(t + 1, "!") && token_is(t + 2, "defined") && token_after(t + 3) == words.end)
        macro = t[3 + token_is(t + 3, "(")];
    free_tokens(&words);
    return macro;
}

char read_include(const token *directive, text *name) {
    token_list words = read_directive(directive);
    const char *open = words.first[1].start, *end = directive->start + directive->length;
    free_tokens(&words);
    const char mark = open < end && *open == '<' ? '>' : open < end && *open == '"' ? '"' : '\0';
    const char *close = mark ? memchr(open + 1, mark, (size_t)(end - open - 1)) : NULL;
    if (!close)
        return '\0';
    text_append(name, open + 1, (size_t)(close - open - 1));
    return mark;
}

static bool is_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

/* One spelling for each file, whichever way a compiler prints it. It is a key, which links could keep from opening. */
static void add_key(text *to, const char *path) {
    text_add(to, "");
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        for (length = 0; path[length] && !is_separator(path[length]);)
            length++;
        if (length == 2 && !strncmp(path, "..", 2)) {
            while (to->length && to->bytes[--to->length] != '/')
                continue;
            to->bytes[to->length] = '\0';
        } else if (length > 1 || (length && *path != '.')) {
            text_printf(to, "/%.*s", (int)length, path);
        }
    }
#ifdef _WIN32
    _strlwr(to->bytes);
#endif
}

const original *find_original(const originals *all, const char *path) {
    text key = {0};
    add_key(&key, path);
    const original *found = find_name(&all->by_path, key.bytes, key.length);
    free(key.bytes);
    return found;
}

void path_beside(text *to, const original *file, const char *name) {
    size_t folder = strlen(file->path);
    while (folder && !is_separator(file->path[folder - 1]))
        folder--;
    const bool is_absolute = is_separator(*name) || (*name && name[1] == ':');
    text_printf(to, "%.*s%s", is_absolute ? 0 : (int)folder, file->path, name);
}

/* Null unless exactly one file's path ends so. */
static const original *find_by_ending(const originals *all, const char *name) {
    text ending = {0};
    add_key(&ending, name);
    const original *found = NULL;
    size_t count = 0;
    for (const original *file = all->first; file; file = file->next) {
        const size_t length = strlen(file->key);
        if (length >= ending.length && !strcmp(file->key + length - ending.length, ending.bytes) && !count++)
            found = file;
    }
    free(ending.bytes);
    return count == 1 ? found : NULL;
}

const original *find_included(const originals *all, const original *from, const token *directive) {
    text name = {0}, beside = {0};
    const char mark = read_include(directive, &name);
    if (mark == '"')
        path_beside(&beside, from, name.bytes);
    const original *found = !mark                                      ? NULL
                            : mark == '"' && is_readable(beside.bytes) ? find_original(all, beside.bytes)
                                                                       : find_by_ending(all, name.bytes);
    free(name.bytes);
    free(beside.bytes);
    return found;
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

static void add_row_key(text *to, const token *macro, const token *name) {
    text_printf(to, "%.*s %.*s", TOKEN_TEXT(macro), TOKEN_TEXT(name));
}

static void note_plain_row(originals *all, const token *macro) {
    const token *close = macro[1].partner;
    if (!token_is(macro + 1, "(") || !close || close - macro < 6)
        return;
    for (const token *t = macro; t < close; t++)
        if (t->kind == TOKEN_DIRECTIVE)
            return;
    text key = {0};
    add_row_key(&key, macro, macro + 4);
    add_name(&all->plain_rows, key.bytes, key.length, macro);
    free(key.bytes);
    for (const token *t = macro + 5; t < close; t++)
        keep_word(&all->plain_words, t);
}

static void mark_certain(originals *all, original *file) {
    if (!file || file->certain)
        return;
    file->certain = allocate((size_t)(file->tokens.end - file->tokens.first), sizeof *file->certain);
    size_t depth = 0;
    const token *enclosed_until = file->tokens.first;
    for (const token *t = file->tokens.first; t->kind; t++) {
        depth += t != file->guard && is_directive(t, "if ifdef ifndef");
        depth -= depth && is_directive(t, "endif");
        if (depth || t < enclosed_until)
            continue;
        file->certain[t - file->tokens.first] = true;
        if (token_is(t, "("))
            enclosed_until = token_after(t);
        else if (is_row_macro(t))
            note_plain_row(all, t);
        else if (is_directive(t, "include"))
            mark_certain(all, (original *)find_included(all, file, t));
    }
}

static void add_original(originals *all, const char *path) {
    if (find_original(all, path) || !is_readable(path))
        return;
    original *file = allocate(1, sizeof *file);
    text key = {0};
    add_key(&key, path);
    *file = (original){.path = path, .key = key.bytes, .next = all->first};
    all->first = file;
    add_name(&all->by_path, key.bytes, key.length, file);
    text_add(&file->content, "");
    read_file(path, &file->content);
    file->tokens = read_tokens(file->content.bytes, file->content.length, path);
    file->guard = find_guard(&file->tokens);
}

originals read_originals(const token_list *preprocessed, const char *root, const char *table) {
    originals all = {0};
    for (size_t i = 0; i < preprocessed->file_count; i++)
        add_original(&all, preprocessed->files[i]);
    mark_certain(&all, (original *)find_original(&all, root));
    mark_certain(&all, (original *)find_original(&all, table));
    return all;
}

void free_originals(originals *all) {
    for (original *next; all->first; all->first = next) {
        next = all->first->next;
        free_tokens(&all->first->tokens);
        free(all->first->content.bytes);
        free(all->first->certain);
        free(all->first->key);
        free(all->first);
    }
    free_names(&all->by_path);
    free_names(&all->plain_rows);
    free_names(&all->plain_words);
}

bool is_certain(const originals *all, const token *t) {
    const original *file = find_original(all, t->file);
    if (!file || !file->certain)
        return false;
    const token *low = file->tokens.first;
    for (const token *high = file->tokens.end; low < high;) {
        const token *middle = low + (high - low) / 2;
        if (middle->line < t->line)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low->kind && low->line == t->line; low++)
        if (tokens_equal(low, t))
            return file->certain[low - file->tokens.first];
    return false;
}

bool is_in_plain_row(const originals *all, const token *word) {
    return find_word(&all->plain_words, word) != NULL;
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

bool row_varies(const originals *all, const row *r) {
    text key = {0};
    add_row_key(&key, r->macro, &r->name);
    const token *written = find_name(&all->plain_rows, key.bytes, key.length);
    free(key.bytes);
    if (!written)
        return true;
    for (const token *t = written + 5; t < written[1].partner; t++)
        if (t->kind == TOKEN_WORD && !survives(t, r))
            return true;
    return false;
}
