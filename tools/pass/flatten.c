#include "flatten.h"

#include <ctype.h>
#include <stdlib.h>

/* A line such as `# 12 "file" 2 3`. Its first flag is 1 where a file starts, and 2 where its includer goes on. */
typedef struct marker {
    const char *start, *end;
    text file;
    unsigned line;
    char flag;
} marker;

typedef struct flattener {
    const char *next, *end;
    marker last;
    const token *const *omitted;
    size_t omitted_count;
} flattener;

void blank_token(text *in, const token *t) {
    for (char *c = in->bytes + (t->start - in->bytes); c < t->start + t->length; c++)
        *c = *c == '\n' ? '\n' : ' ';
}

token directive_word(const token *directive, int position) {
    const char *end = directive->start + directive->length;
    token word = *directive;
    word.length = 1;
    for (int i = 0; i <= position; i++) {
        word.start += word.length;
        while (word.start < end && (isspace((unsigned char)*word.start) || *word.start == '\\'))
            word.start++;
        word.length = 0;
        while (word.start + word.length < end &&
               (isalnum((unsigned char)word.start[word.length]) || word.start[word.length] == '_'))
            word.length++;
    }
    return word;
}

static bool read_marker(flattener *f) {
    for (const char *start; (start = f->next) < f->end;) {
        const char *end = memchr(start, '\n', (size_t)(f->end - start));
        f->next = end ? end + 1 : f->end;
        if (!end || strncmp(start, "# ", 2) != 0 || !isdigit((unsigned char)start[2]))
            continue;
        const char *flags = end;
        while (flags > start && flags[-1] != '"')
            flags--;
        token_list nothing = read_tokens(start, (size_t)(f->next - start), "");
        f->last = (marker){start, f->next, {f->last.file.bytes, 0, f->last.file.capacity}, nothing.end->line, 0};
        text_add(&f->last.file, nothing.end->file);
        if (*flags == ' ')
            f->last.flag = flags[1];
        free_tokens(&nothing);
        return true;
    }
    return false;
}

static bool is_omitted(const flattener *f, const token *directive) {
    const token keyword = directive_word(directive, 0), name = directive_word(directive, 1);
    if (token_in(&keyword, "include include_next") || (token_is(&keyword, "pragma") && token_is(&name, "once")))
        return true;
    for (size_t i = 0; i < f->omitted_count; i++) {
        const token *other = f->omitted[i], other_name = directive_word(other, 1);
        if (tokens_equal(&name, &other_name) && token_in(&keyword, "define undef") &&
            !strcmp(other->file, directive->file) && other->line >= directive->line &&
            (other->line < directive[1].line || !directive[1].kind))
            return true;
    }
    return false;
}

static bool read_without_omitted(const flattener *f, const char *path, text *source) {
    text_add(source, "");
    if (!read_file(path, source))
        return false;
    if (!strncmp(source->bytes, "\xEF\xBB\xBF", 3))
        memset(source->bytes, ' ', 3);
    token_list tokens = read_tokens(source->bytes, source->length, path);
    for (const token *t = tokens.first; t->kind; t++)
        if (t->kind == TOKEN_DIRECTIVE && is_omitted(f, t))
            blank_token(source, t);
    free_tokens(&tokens);
    return true;
}

/* Copies the file that the last marker starts, and reads markers until it ends. */
static bool copy_file(flattener *f, text *output) {
    text path = {0}, source = {0};
    text_add(&path, f->last.file.bytes);
    /* The compiler's own pseudo-files, and what they include, will come again by themselves. */
    bool done = *path.bytes == '<' || read_without_omitted(f, path.bytes, &source);
    const char *from = source.bytes;
    for (unsigned line = 1; done && read_marker(f) && f->last.flag != '2';) {
        if (f->last.flag != '1')
            continue;
        text header = {0};
        const bool is_pseudo = *f->last.file.bytes == '<';
        text_append(&header, f->last.start, (size_t)(f->last.end - f->last.start));
        done = copy_file(f, &header);
        if (done && from && !is_pseudo && *f->last.file.bytes != '<') {
            done = !strcmp(f->last.file.bytes, path.bytes) && !strstr(source.bytes, "\n#line");
            const char *to = from;
            for (; line < f->last.line && strchr(to, '\n'); line++)
                to = strchr(to, '\n') + 1;
            text_append(output, from, (size_t)(to - from));
            text_append(output, header.bytes, header.length);
            text_append(output, f->last.start, (size_t)(f->last.end - f->last.start));
            from = to;
        }
        free(header.bytes);
    }
    if (done && from)
        text_printf(output, "%s\n\n", from);
    free(path.bytes);
    free(source.bytes);
    return done;
}

bool flatten(const text *preprocessed, const token *const *omitted, size_t omitted_count, text *output) {
    flattener f = {preprocessed->bytes, preprocessed->bytes + preprocessed->length, {0}, omitted, omitted_count};
    bool done = read_marker(&f);
    if (done) {
        text_add(output, "# 1 ");
        text_quote(output, f.last.file.bytes);
        text_add(output, "\n");
        done = copy_file(&f, output);
    }
    free(f.last.file.bytes);
    return done;
}
