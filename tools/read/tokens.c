#include "tokens.h"

/* Far above real code, and low enough for the readers that recurse. */
enum { DEEPEST_NESTING = 1000 };

typedef struct reader {
    const char *at, *end;
    token place; /* its file, line and in_system_header are those at `at` */
    unsigned external_depth;
    name_map files;
    token_list *list;
} reader;

/* The character so far ahead, or 0 past the end. */
static char peek(const reader *r, size_t ahead) {
    return ahead < (size_t)(r->end - r->at) ? r->at[ahead] : (char)0;
}

static bool comes(const reader *r, const char *expected) {
    return strlen(expected) <= (size_t)(r->end - r->at) && !memcmp(r->at, expected, strlen(expected));
}

static void advance(reader *r, size_t count) {
    for (; count && r->at < r->end; count--)
        r->place.line += *r->at++ == '\n';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' || (c & 0x80);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v';
}

static void skip_blanks(reader *r) {
    while (is_blank(peek(r, 0)))
        r->at++;
}

/* Stops at the line break, unless a backslash continues the line. */
static void skip_line(reader *r) {
    while (r->at < r->end && *r->at != '\n')
        advance(r, *r->at != '\\' ? 1 : comes(r, "\\\r\n") ? 3 : comes(r, "\\\n") ? 2 : 1);
}

static bool skip_comment(reader *r) {
    if (comes(r, "//")) {
        skip_line(r);
        return true;
    }
    if (!comes(r, "/*"))
        return false;
    for (advance(r, 2); r->at < r->end && !comes(r, "*/");)
        advance(r, 1);
    advance(r, 2);
    return true;
}

/* One that is never closed ends with its line. */
static token_kind read_quoted(reader *r) {
    const char mark = *r->at++;
    while (r->at < r->end && *r->at != mark && *r->at != '\n')
        advance(r, *r->at != '\\' ? 1 : comes(r, "\\\r\n") ? 3 : 2);
    r->at += peek(r, 0) == mark;
    return mark == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
}

static token_kind read_raw_string(reader *r) {
    enum { LONGEST_DELIMITER = 16 };
    char closing[LONGEST_DELIMITER + 3] = ")";
    size_t length = 1;
    for (; peek(r, length) != '('; length++) {
        if (length > LONGEST_DELIMITER || peek(r, length) <= ' ')
            return read_quoted(r);
        closing[length] = peek(r, length);
    }
    closing[length] = '"';
    for (advance(r, length + 1); r->at < r->end && !comes(r, closing);)
        advance(r, 1);
    advance(r, length + 1);
    return TOKEN_STRING;
}

/* cl.exe leaves __pragma(...) in its output, where other compilers write a #pragma line. */
static token_kind read_pragma_operand(reader *r) {
    size_t depth = 0;
    do {
        depth += *r->at == '(';
        depth -= *r->at == ')';
        if (*r->at == '"')
            read_quoted(r);
        else
            advance(r, 1);
    } while (depth && r->at < r->end);
    return TOKEN_DIRECTIVE;
}

static token_kind read_word(reader *r) {
    token word = {.start = r->at};
    while (is_word_part(peek(r, 0)) || (peek(r, 0) == '\\' && (peek(r, 1) == 'u' || peek(r, 1) == 'U')))
        r->at++;
    word.length = (size_t)(r->at - word.start);
    if (peek(r, 0) == '"' && token_in(&word, "R LR uR UR u8R"))
        return read_raw_string(r);
    if ((peek(r, 0) == '"' || peek(r, 0) == '\'') && token_in(&word, "L u U u8"))
        return read_quoted(r);
    if (token_is(&word, "__pragma")) {
        skip_blanks(r);
        return peek(r, 0) == '(' ? read_pragma_operand(r) : TOKEN_DIRECTIVE;
    }
    return TOKEN_WORD;
}

static token_kind read_number(reader *r) {
    for (r->at++;; r->at++) {
        const char c = peek(r, 0);
        const bool is_sign = (c == '+' || c == '-') && strchr("eEpP", r->at[-1]);
        if (!is_word_part(c) && c != '.' && !is_sign && !(c == '\'' && is_word_part(peek(r, 1))))
            return TOKEN_NUMBER;
    }
}

static token_kind read_punctuation(reader *r, const token *previous) {
    static const char longer[][4] = {"<<<", "<<=", "<=>", "...", "->*", "::", "->", "++", "--", "<<", "<=", ">=", "==",
                                     "!=",  "&&",  "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", ".*", "##"};
    /* operator<<<T> names a template. */
    for (size_t i = token_is(previous, "operator"); strchr("<.:>+-=&|*#", peek(r, 1)) && i < COUNT_OF(longer); i++)
        if (longer[i][0] == *r->at && comes(r, longer[i])) {
            r->at += strlen(longer[i]);
            return TOKEN_PUNCTUATION;
        }
    r->at++;
    return TOKEN_PUNCTUATION;
}

static void read_file_name(reader *r) {
    text name = {0};
    text_add(&name, "");
    for (r->at++; r->at < r->end && *r->at != '"' && *r->at != '\n';) {
        char c = *r->at++;
        if (c == '\\' && is_digit(peek(r, 0))) {
            unsigned code = 0;
            for (int digits = 0; digits < 3 && is_digit(peek(r, 0)); digits++)
                code = code * 8 + (unsigned)(*r->at++ - '0');
            c = (char)code;
        } else if (c == '\\' && (peek(r, 0) == '\\' || peek(r, 0) == '"')) {
            c = *r->at++;
        }
        text_append(&name, &c, 1);
    }
    if (add_name(&r->files, name.bytes, name.length, name.bytes))
        add_word(&r->list->files, name.bytes);
    r->place.file = find_name(&r->files, name.bytes, name.length);
}

/* Reads `# 12 "file" 1 3`, in which 3 marks a system header, or `#line 12 "file"`. */
static bool read_line_marker(reader *r) {
    if (comes(r, "line"))
        r->at += strlen("line");
    skip_blanks(r);
    if (!is_digit(peek(r, 0)))
        return false;
    unsigned line = 0;
    while (is_digit(peek(r, 0)))
        line = line * 10 + (unsigned)(*r->at++ - '0');
    skip_blanks(r);
    if (peek(r, 0) == '"') {
        read_file_name(r);
        r->place.in_system_header = false;
    }
    for (; r->at < r->end && *r->at != '\n'; r->at++)
        r->place.in_system_header |= *r->at == '3';
    r->place.line = line - 1;
    return true;
}

/* Returns TOKEN_EDGE for a line marker. */
static token_kind read_directive(reader *r) {
    r->at++;
    skip_blanks(r);
    if (read_line_marker(r))
        return TOKEN_EDGE;
    /* This is how cl.exe marks system headers. */
    if (comes(r, "pragma external_header(push)"))
        r->external_depth++;
    else if (comes(r, "pragma external_header(pop)") && r->external_depth)
        r->external_depth--;
    skip_line(r);
    return TOKEN_DIRECTIVE;
}

static token_kind read_token(reader *r, const token *previous, bool starts_line) {
    const char c = *r->at;
    if (c == '#' && starts_line)
        return read_directive(r);
    if (is_digit(c) || (c == '.' && is_digit(peek(r, 1))))
        return read_number(r);
    if (is_word_part(c))
        return read_word(r);
    return c == '"' || c == '\'' ? read_quoted(r) : read_punctuation(r, previous);
}

/* A bracket that closes the wrong kind has no partner. */
static void pair_brackets(token_list *list) {
    token *open[DEEPEST_NESTING];
    size_t depth = 0;
    for (token *t = list->first; t < list->end; t++) {
        if (t->kind != TOKEN_PUNCTUATION)
            continue;
        const char c = *t->start;
        if (c == '(' || c == '[' || c == '{') {
            if (depth == DEEPEST_NESTING)
                fail(place_of(t), "brackets are nested more than %d deep", DEEPEST_NESTING);
            open[depth++] = t;
        } else if (depth && *open[depth - 1]->start == (c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : 0)) {
            t->partner = open[--depth];
            open[depth]->partner = t;
        }
    }
}

token_list read_tokens(const char *bytes, size_t length, const char *name) {
    token_list list = {0};
    reader r = {.at = bytes, .end = bytes + length, .place = {.start = bytes, .file = name, .line = 1}, .list = &list};
    LIST(token) all = {0};
    (void)APPEND(all, r.place);
    if (comes(&r, "\xEF\xBB\xBF"))
        r.at += 3;
    for (bool starts_line = true; r.at < r.end;) {
        if (*r.at == '\n' || is_blank(*r.at)) {
            starts_line |= *r.at == '\n';
            advance(&r, 1);
        } else if (*r.at != '/' || !skip_comment(&r)) {
            token t = r.place;
            t.start = r.at;
            t.in_system_header |= r.external_depth > 0;
            t.kind = read_token(&r, &all.items[all.count - 1], starts_line);
            t.length = (size_t)(r.at - t.start);
            starts_line = false;
            if (t.kind)
                (void)APPEND(all, t);
        }
    }
    r.place.start = r.end;
    list.end = APPEND(all, r.place);
    list.first = all.items + 1;
    pair_brackets(&list);
    const token *source = find_token(list.first, list.end, "cuk__source_starts");
    const token *source_end = source ? find_token(source, list.end, "cuk__source_ends") : NULL;
    list.source = source ? source : list.first;
    list.source_end = source_end ? source_end - 1 : list.end;
    return list;
}

token_list read_token_file(const char *path) {
    const text content = read_file(path);
    return read_tokens(content.bytes, content.length, path);
}

const token *find_token(const token *first, const token *end, const char *spellings) {
    for (const token *t = first; t < end; t++)
        if (token_in(t, spellings))
            return t;
    return NULL;
}

const char *spell(const token *first, const token *end) {
    text made = {0};
    for (const token *t = first; t < end; t++) {
        if (t->kind == TOKEN_DIRECTIVE)
            continue;
        if (t > first && !is_joined(t))
            text_add(&made, " ");
        text_append(&made, t->start, t->length);
    }
    return string_of(&made);
}

const char *place_of(const token *t) {
#ifdef _MSC_VER
    return format("%s(%u)", t->file, t->line);
#else
    return format("%s:%u", t->file, t->line);
#endif
}
