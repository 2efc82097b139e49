/* The CPU's compiler has warnings that nvcc's has not, and a project's -Werror must not trip over its headers. So those
   that -I finds are compiled as system headers. -isystem would do that too, but would change the order of the search.
 */
#ifndef CUK_TOOLS_QUIET_H
#define CUK_TOOLS_QUIET_H

#include "../common/process.h"

/* Adds the flag 3 to the line markers of each header in one of the folders. A source itself keeps its warnings. */
void mark_system_headers(text *preprocessed, const command *folders);

#endif
