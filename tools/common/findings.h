/* What only a kernel's own definition can tell about a row: its traits, in the sense of detail/rows.h. */
#ifndef CUK_TOOLS_FINDINGS_H
#define CUK_TOOLS_FINDINGS_H

#include "tokens.h"

typedef struct finding {
    const token *marker; /* the string "CUK__FOUND_KERNEL_x", in whose place the glue wants the traits */
    unsigned traits;
} finding;

typedef struct finding_list {
    finding *items; /* release with free */
    size_t count;
} finding_list;

typedef enum examination {
    EXAMINE_NAMES,       /* the parameters' names alone */
    EXAMINE_WHOLE,       /* also what makes a dependent launch unsafe */
    EXAMINE_RELOCATABLE, /* the same, in a source that may call other sources' device functions */
} examination;

/* `tokens` are a source's preprocessed glue. It lists the rows that have traits, and warns of names out of order. */
finding_list examine_kernels(const token_list *tokens, examination extent, text *messages);

#endif
