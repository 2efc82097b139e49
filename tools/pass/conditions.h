/* Which lines of a file nvcc skips, as far as the file's own tests of __CUDACC__ and __NVCC__ tell. */
#ifndef CUK_TOOLS_CONDITIONS_H
#define CUK_TOOLS_CONDITIONS_H

#include "../common/tokens.h"

/* The file's tokens, not preprocessed, which point into `source`. There are none if it is missing or has no such test.
 */
token_list read_raw(const char *path, text *source);

bool nvcc_skips(const token_list *raw, unsigned line);

#endif
