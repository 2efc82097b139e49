/* Check mode and the profile. */
#include "debug/debug.h"

#include "api/submit.h"

void cuk_set_check(bool on) {
    cuk__set_mode(CUK__CHECK, on);
}

void cuk_set_profile(bool on) {
    /* A launch counts by the setting at its call. */
    if (cuk__load(&cuk__started))
        cuk__submit(&(cuk__command){.kind = CUK__FLUSH});
    cuk__set_mode(CUK__PROFILE, on);
}

cuk_status cuk_kernel_profile(cuk_kernel_id id, uint64_t *calls, double *milliseconds) {
    CUK__REQUIRE(id);
    cuk__kernel *kernel = NULL;
    CUK__TRY(cuk__submit(&(cuk__command){.kind = CUK__FLUSH}));
    CUK__TRY(cuk__check_id(id->opaque, CUK__KERNEL_ID));
    CUK__TRY(cuk__kernel_of(id->opaque, &kernel));
    return cuk__profile_read(kernel, calls, milliseconds);
}
