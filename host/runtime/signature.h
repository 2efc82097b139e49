/* Reads the names and types of a kernel's parameters from the text of its row. */
#ifndef CUK_SIGNATURE_H
#define CUK_SIGNATURE_H

#include <cudakernels/table.h>

/* The room that the strings of `count` parameters need. */
size_t cuk__signature_room(const char *list, size_t count);

/* Sets each parameter's name and type, which it keeps in `room`. `list` has no brackets round it, and may be any text:
   what is missing comes out as "". */
void cuk__signature_parse(const char *list, size_t count, cuk_parameter *parameters, char *room);

#endif
