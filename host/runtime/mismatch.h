/* Compares how the C side sees a row with how its source does. A mismatch that always corrupts a value is an error.
   One that may be harmless is logged, and is an error in check mode. */
#ifndef CUK_MISMATCH_H
#define CUK_MISMATCH_H

#include "runtime/kernel.h"

/* For a row's first use. `kernel` is null for a variable. */
CUK__COLD cuk_status cuk__compare_row(const cuk__row *row, const cuk__code *code, cuk__kernel *kernel);

/* For each launch in check mode, which may have been turned on since the first. It is quick where all is well. */
cuk_status cuk__compare_again(const cuk__loaded *loaded);

#endif
