#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("cudakernels: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t item_bytes) {
    return or_exit(calloc(count ? count : 1, item_bytes));
}

/* The capacity is the next power of two, so it need not be stored. */
void *grow(void *items, size_t count, size_t item_bytes) {
    if (count & (count - 1))
        return items;
    return or_exit(count > SIZE_MAX / 2 / item_bytes ? NULL : realloc(items, (count ? 2 * count : 1) * item_bytes));
}

/* Lengthens the text, and returns where the new bytes go. */
static char *extend(text *to, size_t length) {
    if (length >= to->capacity - to->length) {
        to->capacity = 2 * (to->length + length + 1);
        to->bytes = or_exit(to->capacity > to->length ? realloc(to->bytes, to->capacity) : NULL);
    }
    to->length += length;
    to->bytes[to->length] = '\0';
    return to->bytes + to->length - length;
}

void text_append(text *to, const void *bytes, size_t length) {
    char *end = extend(to, length);
    if (length)
        memcpy(end, bytes, length);
}

void text_add(text *to, const char *string) {
    text_append(to, string, strlen(string));
}

void text_printf(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    va_start(arguments, format);
    vsnprintf(extend(to, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void text_quote(text *to, const char *string) {
    text_add(to, "\"");
    for (; *string; string++) {
        if (*string == '"' || *string == '\\')
            text_add(to, "\\");
        if ((unsigned char)*string < ' ')
            text_printf(to, "\\%03o", (unsigned)*string);
        else
            text_append(to, string, 1);
    }
    text_add(to, "\"");
}

static bool finish(FILE *file, const char *verb, const char *path) {
    bool done = file && !ferror(file);
    if (file && fclose(file))
        done = false;
    if (!done)
        fprintf(stderr, "cudakernels: cannot %s %s: %s\n", verb, path, strerror(errno));
    return done;
}

bool read_file(const char *path, text *to) {
    FILE *file = fopen(path, "rb");
    char block[1 << 16];
    for (size_t got = sizeof block; file && got == sizeof block;) {
        got = fread(block, 1, sizeof block, file);
        text_append(to, block, got);
    }
    return finish(file, "read", path);
}

bool write_file(const char *path, const text *from) {
    FILE *file = fopen(path, "wb");
    if (file && from->length)
        fwrite(from->bytes, 1, from->length, file);
    return finish(file, "write", path);
}
