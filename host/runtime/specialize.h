/* The specialized versions of a kernel that has a CUK_SPECIALIZE row. */
#ifndef CUK_SPECIALIZE_H
#define CUK_SPECIALIZE_H

#include "backend/launch.h"

/* Of one kernel in one context. */
enum { CUK__MAX_VERSIONS = 64 };

/* An empty table of them, for the caller to free. Null if there is no memory. */
struct cuk__versions *cuk__create_versions(const cuk__loaded *built);

/* Replaces the kernel of a valid launch by its version for these arguments, which is compiled if it is new. If there is
   none that can take the launch, the kernel stays, and the log says why. For a known version this takes no lock. */
void cuk__choose_version(cuk__launch *launch);

/* The version for these arguments that has no register limit. Null if it has not been compiled. */
const cuk__loaded *cuk__known_version(const cuk__loaded *built, void *const *args);

#endif
