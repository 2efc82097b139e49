#include "split.h"

typedef enum piece_kind { PIECE_TEXT, PIECE_IF, PIECE_ELSE, PIECE_ENDIF } piece_kind;

typedef struct piece {
    piece_kind kind;
    text content;
    text stems; /* the sources that need it, each between spaces. Empty for all */
} piece;

enum { DEEPEST_INCLUDE = 32 };

typedef struct cutter {
    const originals *files;
    name_map rows_by_place, files_with_rows;
    LIST(piece) pieces;
    text ending;
    bool gave_up;
} cutter;

static piece *add_piece(cutter *c, piece_kind kind) {
    return APPEND(c->pieces, (piece){.kind = kind});
}

static piece *copy_piece(cutter *c, piece_kind kind, const original *file, const token *first, const token *last) {
    piece *p = add_piece(c, kind);
    const char *start = first->start;
    while (start > file->content.bytes && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    text_printf(&p->content, "#line %u %s\n%.*s\n", first->line, quote(file->path),
                (int)(last->start + last->length - start), start);
    return p;
}

static const char *line_key(const original *file, unsigned line) {
    return format("%u%s", line, file->key);
}

/* The rows that another macro makes are those that the preprocessor put on its lines. */
static void find_stems(const cutter *c, const original *file, const token *macro, const token *last, text *stems) {
    if (is_row_macro(macro) && macro[2].kind == TOKEN_WORD && token_is(macro + 3, ",")) {
        text_printf(stems, " %.*s ", TOKEN_TEXT(macro + 2));
        return;
    }
    if (macro[-1].line == macro->line && macro[-1].kind)
        return;
    for (unsigned line = macro->line; line <= last->line; line++) {
        const char *key = line_key(file, line);
        const text *found = find_name(&c->rows_by_place, WHOLE(key));
        if (found)
            text_add(stems, found->bytes);
    }
}

/* Returns the token after a macro's call, or after other text such as a typedef. */
static const token *cut_statement(cutter *c, const original *file, const token *first) {
    const bool is_call = first->kind == TOKEN_WORD && token_is(first + 1, "(");
    const token *end = token_after(first + is_call);
    while (!is_call && end->kind && end->kind != TOKEN_DIRECTIVE && !token_is(end - 1, ";") && !is_row_macro(end))
        end = token_after(end);
    end += is_call && token_is(end, ";");
    long depth = 0;
    for (const token *t = first; t < end; t++) {
        depth += is_directive(t, "if ifdef ifndef") - is_directive(t, "endif");
        c->gave_up |= depth < 0 || (!depth && is_directive(t, "else elif")) || is_directive(t, "include") ||
                      (token_in(t, "( ) { }") && !t->partner);
    }
    c->gave_up |= depth != 0;
    piece *p = copy_piece(c, PIECE_TEXT, file, first, end - 1);
    if (is_call && (is_row_macro(first) || end->line > end[-1].line || !end->kind))
        find_stems(c, file, first, end - 1, &p->stems);
    return end;
}

static bool leads_to_rows(const cutter *c, const original *file, name_map *visited) {
    if (!file || !add_name(visited, WHOLE(file->key), file))
        return false;
    bool found = find_name(&c->files_with_rows, WHOLE(file->key)) != NULL;
    for (const token *t = file->tokens.first; t->kind && !found; t++)
        found = is_directive(t, "include") && leads_to_rows(c, read_include(c->files, file, t).file, visited);
    return found;
}

static void cut_file(cutter *c, const original *file, unsigned depth);

/* The copy is in another folder than the table, so a file beside the table needs its whole path. */
static void cut_include(cutter *c, const original *file, const token *directive, unsigned depth) {
    const inclusion included = read_include(c->files, file, directive);
    c->gave_up |= included.is_by_macro;
    if (leads_to_rows(c, included.file, &(name_map){0}))
        cut_file(c, included.file, depth + 1);
    else if (included.beside)
        text_printf(&add_piece(c, PIECE_TEXT)->content, "#include \"%s\"\n", included.beside);
    else
        copy_piece(c, PIECE_TEXT, file, directive, directive);
}

static bool is_pragma_once(const token *t) {
    return is_directive(t, "pragma") && token_holds(t, " once");
}

/* The glue may read its rows more than once, so each guard is undone at the end. */
static void undo_guard(cutter *c, const original *file) {
    if (file->guard) {
        const token macro = macro_of(file->guard);
        text_printf(&c->ending, "#undef %.*s\n", TOKEN_TEXT(&macro));
    }
}

static void start_once(cutter *c, const original *file) {
    const char *macro = format("CUK__ONCE_%llx", (unsigned long long)hash_bytes(0, WHOLE(file->key)));
    text_printf(&add_piece(c, PIECE_IF)->content, "#ifndef %s\n#define %s\n", macro, macro);
    text_printf(&c->ending, "#undef %s\n", macro);
}

static void cut_file(cutter *c, const original *file, unsigned depth) {
    c->gave_up |= depth > DEEPEST_INCLUDE || file->tokens.files.count;
    bool once = false;
    for (const token *t = file->tokens.first; t->kind; t++)
        once |= is_pragma_once(t);
    if (once)
        start_once(c, file);
    undo_guard(c, file);
    for (const token *t = file->tokens.first; t->kind && !c->gave_up;) {
        if (t->kind != TOKEN_DIRECTIVE) {
            t = token_is(t, "\\") ? t + 1 : cut_statement(c, file, t);
            continue;
        }
        c->gave_up |= token_holds(t, "__has_include") || (token_holds(t, "/*") && !token_holds(t, "*/"));
        const piece_kind kind = is_directive(t, "if ifdef ifndef")              ? PIECE_IF
                                : is_directive(t, "else elif elifdef elifndef") ? PIECE_ELSE
                                : is_directive(t, "endif")                      ? PIECE_ENDIF
                                                                                : PIECE_TEXT;
        if (is_directive(t, "include"))
            cut_include(c, file, t, depth);
        else if (!is_pragma_once(t))
            copy_piece(c, kind, file, t, t);
        t++;
    }
    if (once)
        text_add(&add_piece(c, PIECE_ENDIF)->content, "#endif\n");
}

static void note_row(cutter *c, const row *r) {
    const original *file = find_original(c->files, r->macro->file);
    if (!file)
        return;
    const char *key = line_key(file, r->macro->line);
    add_name(&c->files_with_rows, WHOLE(file->key), file);
    text_printf(place_value(&c->rows_by_place, WHOLE(key), sizeof(text)), " %.*s ", TOKEN_TEXT(&r->stem));
}

/* Joins pieces up to the end of the #if that they are in. An #if that is left with nothing inside is taken out again.
   Returns whether it kept any text. */
static bool join_group(text *to, const cutter *c, size_t *next, const char *stem) {
    bool kept = false;
    while (*next < c->pieces.count) {
        const piece *p = &c->pieces.items[(*next)++];
        if (p->stems.length && !strstr(p->stems.bytes, stem))
            continue;
        const size_t before = to->length;
        text_add(to, p->content.bytes);
        if (p->kind == PIECE_ENDIF)
            break;
        if (p->kind == PIECE_IF && !join_group(to, c, next, stem))
            to->bytes[to->length = before] = '\0';
        else
            kept |= p->kind != PIECE_ELSE;
    }
    return kept;
}

strings split_table(const originals *files, const rows *all, const char *path, const strings *stems) {
    cutter c = {.files = files};
    EACH (const row, r, *all)
        note_row(&c, r);
    const original *table = find_original(files, path);
    if (table)
        cut_file(&c, table, 0);
    if (!table || c.gave_up) {
        c = (cutter){0};
        text_printf(&add_piece(&c, PIECE_TEXT)->content, "#include \"%s\"\n", path);
        if (table)
            undo_guard(&c, table);
    }
    strings copies = {0};
    EACH (const char *, stem, *stems) {
        text copy = {0};
        for (size_t next = 0; next < c.pieces.count;)
            join_group(&copy, &c, &next, format(" %s ", *stem));
        add_word(&copies, format("%s%s", string_of(&copy), string_of(&c.ending)));
    }
    return copies;
}
