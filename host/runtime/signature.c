#include "runtime/signature.h"

#include <string.h>

/* A word, or one other character. It is empty at the end of the text. */
typedef struct token {
    const char *start, *end;
} token;

static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

static token read_token(const char *text) {
    token next = {text + strspn(text, " \t\r\n"), NULL};
    next.end = next.start;
    while (is_word_character(*next.end))
        next.end++;
    if (next.end == next.start && *next.start)
        next.end++;
    return next;
}

/* `words` has a space after each word. */
static bool is_one_of(token word, const char *words) {
    size_t length = (size_t)(word.end - word.start);
    for (; *words; words = strchr(words, ' ') + 1)
        if (strncmp(words, word.start, length) == 0 && words[length] == ' ')
            return true;
    return false;
}

static bool is_restrict(token word) {
    return is_one_of(word, "restrict __restrict __restrict__ ");
}

/* The first of `stops` that is outside all brackets, or the end of the text. */
static const char *find_outside_brackets(const char *text, const char *stops) {
    for (size_t depth = 0; *text && (depth > 0 || !strchr(stops, *text)); text++) {
        if (strchr("([{", *text))
            depth++;
        else if (depth > 0 && strchr(")]}", *text))
            depth--;
    }
    return text;
}

/* The name is the first word, after the type, that is not a keyword. It is empty if there is none. */
static token find_name(const char *text, const char *end) {
    bool after_type = false;
    for (token t = read_token(text); t.start < end; t = read_token(t.end)) {
        token next = read_token(t.end);
        if (!is_word_character(*t.start)) {
            if (*t.start != '*' && !(*t.start == '(' && *next.start == '*'))
                break;
        } else if (*next.start == '(' && is_one_of(t, "__attribute__ __declspec __typeof__ typeof ")) {
            after_type = after_type || is_one_of(t, "__typeof__ typeof ");
            t.end = read_token(find_outside_brackets(next.end, ")")).end;
        } else if (is_one_of(t, "void bool _Bool char short int long signed unsigned float double "
                                "__int8 __int16 __int32 __int64 __int128 ")) {
            after_type = true;
        } else if (!is_restrict(t) && !is_one_of(t, "const volatile register struct union enum _Complex ")) {
            if (after_type)
                return t;
            after_type = true;
        }
    }
    return (token){end, end};
}

static char *write_token(char *out, token t) {
    size_t length = (size_t)(t.end - t.start);
    memcpy(out, t.start, length);
    return out + length;
}

/* Spaced one way, however the row was: "const float *", "float (*)[16]". */
static char *write_type(char *out, const char *text, const char *end, token name) {
    char previous = '\0';
    for (token t = read_token(text); t.start < end; t = read_token(t.end)) {
        if (t.start == name.start || is_restrict(t))
            continue;
        if (previous == ',' || (is_word_character(previous) && (is_word_character(*t.start) || strchr("*(", *t.start))))
            *out++ = ' ';
        out = write_token(out, is_one_of(t, "_Bool ") ? read_token("bool") : t);
        previous = out[-1];
    }
    return out;
}

bool cuk__signature_next(const char **list, cuk__written_type *type) {
    const char *end = find_outside_brackets(*list, ",");
    token t = read_token(*list), name = find_name(*list, end);
    if (!*t.start || (is_one_of(t, "void ") && !*read_token(t.end).start))
        return false;
    *list = *end ? end + 1 : end;
    char *out = type->base;
    bool is_plain = true;
    type->is_number = true;
    for (type->levels = 0; t.start < end; t = read_token(t.end)) {
        const token next = read_token(t.end);
        if (*t.start == '*' || *t.start == '[') {
            type->levels++;
            t.end = *t.start == '[' ? find_outside_brackets(t.end, "]") : t.end;
        } else if (*next.start == '(' && is_one_of(t, "__attribute__ __declspec ")) {
            t.end = find_outside_brackets(next.end, ")");
        } else if (*t.start == '(') {
            is_plain &= *next.start == '*';
        } else if (is_word_character(*t.start) && t.start != name.start && !is_restrict(t) &&
                   !is_one_of(t, "const volatile register ")) {
            is_plain &= t.end - t.start + 2 < type->base + sizeof type->base - out;
            type->is_number &= is_one_of(t, "bool _Bool char short int long signed unsigned float double ");
            if (is_plain && out > type->base)
                *out++ = ' ';
            out = is_plain ? write_token(out, t) : out;
        }
    }
    *(is_plain ? out : type->base) = '\0';
    return true;
}

size_t cuk__signature_room(const char *list, size_t count) {
    return 2 * strlen(list) + 2 * count;
}

void cuk__signature_parse(const char *list, size_t count, cuk_parameter *parameters, char *room) {
    for (size_t i = 0; i < count; i++) {
        const char *end = find_outside_brackets(list, ",");
        token name = find_name(list, end);
        parameters[i].name = room;
        room = write_token(room, name);
        *room++ = '\0';
        parameters[i].type = room;
        room = write_type(room, list, end, name);
        *room++ = '\0';
        list = *end ? end + 1 : end;
    }
}
