/* What KERNEL_x, VARIABLE_x and TABLE_x point to, once it is known to be of that kind and of this runtime's version. */
#ifndef CUK_ID_H
#define CUK_ID_H

#include "base/error.h"

#include <cudakernels/detail/rows.h>

CUK__COLD cuk_status cuk__refuse_id(const void *opaque, enum cuk__id_kind wanted);

/* `opaque` is an id's member. */
static inline cuk_status cuk__check_id(const void *opaque, enum cuk__id_kind wanted) {
    return opaque && *(const uintptr_t *)opaque == CUK__TAG(wanted) ? CUK_OK : cuk__refuse_id(opaque, wanted);
}

#endif
