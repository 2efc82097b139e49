/* Memory, growing text and whole files, for the build's tools. Running out of memory ends the program with a message.
 */
#ifndef CUK_TOOLS_TEXT_H
#define CUK_TOOLS_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(at, first) __attribute__((format(gnu_printf, at, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(at, first) __attribute__((format(__printf__, at, first)))
#else
#define PRINTF_LIKE(at, first)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns `count` zeroed items. */
void *allocate(size_t count, size_t item_bytes);

/* Returns `items`, which holds `count` and has only ever grown by this function, with room for one more. */
void *grow(void *items, size_t count, size_t item_bytes);

/* Starts zeroed. Once anything is appended, a zero follows the bytes. Release it with free(bytes). */
typedef struct text {
    char *bytes;
    size_t length, capacity;
} text;

void text_append(text *to, const void *bytes, size_t length);
void text_add(text *to, const char *string);
void text_printf(text *to, const char *format, ...) PRINTF_LIKE(2, 3);
/* Appends `string` as a C string literal. */
void text_quote(text *to, const char *string);

/* Each prints why it failed, and returns false. Reading appends. */
bool read_file(const char *path, text *to);
bool write_file(const char *path, const text *from);

#endif
