/* Reads the names and types of a kernel's parameters from the text of its row. */
#ifndef CUK_SIGNATURE_H
#define CUK_SIGNATURE_H

#include <cudakernels/table.h>

/* The room that the strings of `count` parameters need. */
size_t cuk__signature_room(const char *list, size_t count);

/* Sets each parameter's name and type, which it keeps in `room`. `list` has no brackets round it, and may be any text:
   what is missing comes out as "". */
void cuk__signature_parse(const char *list, size_t count, cuk_parameter *parameters, char *room);

/* A parameter's type in two parts. `const struct box *rows[]` is "struct box" behind 2 stars and brackets. */
typedef struct cuk__written_type {
    char base[128]; /* "" for a pointer to a function, and for whatever else has no plain name */
    bool is_number; /* `base` has no word but C's keywords for numbers */
    unsigned levels;
} cuk__written_type;

/* Reads the first parameter of `*list`, and moves on to the next. Returns false if there is none. */
bool cuk__signature_next(const char **list, cuk__written_type *type);

#endif
