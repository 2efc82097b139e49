/* Compares how a row's callers see its types with how its source does. There is one rule: they must agree in every
   size, offset, length and kind, also behind a pointer. What changes no bits, such as a sign, is no difference. */
#ifndef CUK_LAYOUT_CHECK_H
#define CUK_LAYOUT_CHECK_H

#include "backend/launch.h"
#include "base/error.h"

enum { CUK__ALL_AGREE = CUK__MAX_PARAMETERS + 1 };

/* Grows when any table's views change. It is atomic, and never 0. */
extern uint64_t cuk__view_changes;

/* In the views of the C files. Returns the index of the parameter, or the row's count if their numbers differ, and sets
   a message that is to follow the parameter's name. Or else returns CUK__ALL_AGREE. */
CUK__COLD unsigned cuk__find_mismatch(const cuk__row *row, const cuk__code *code, bool on_gpu);

/* Likewise in the layouts of another source, which calls the row. */
CUK__COLD unsigned cuk__find_mismatch_in_source(const cuk__row *row, const cuk__code *code, const cuk__layout *layouts,
                                                const char *source);

/* Sets the size, the alignment and the kind of each parameter of a kernel that no back end built. */
void cuk__describe_as_in_c(const cuk__row *row, cuk_parameter *parameters);

#endif
