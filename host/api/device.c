/* Back ends and devices. */
#include "api/submit.h"

cuk_status cuk_backend_select(const char *name) {
    CUK__REQUIRE(name);
    return cuk__start_named(name);
}

cuk_status cuk_backend(const char **name, const char **reason) {
    CUK__TRY(cuk__start());
    if (name)
        *name = cuk__active->name;
    if (reason)
        *reason = cuk__why_active.text;
    return CUK_OK;
}

cuk_status cuk_device_count(int *count) {
    CUK__REQUIRE(count);
    *count = 0;
    CUK__TRY(cuk__start());
    *count = cuk__device_count;
    return CUK_OK;
}

cuk_status cuk_device_select(int device) {
    CUK__TRY(cuk__require_device(__func__, device));
    return cuk__submit(&(cuk__command){.kind = CUK__SELECT_DEVICE, .as.device = device});
}

cuk_status cuk_device_current(int *device) {
    CUK__REQUIRE(device);
    CUK__TRY(cuk__start());
    return cuk__active->device_current(device);
}

cuk_status cuk_device_describe(int device, cuk_device_info *info) {
    CUK__REQUIRE(info);
    CUK__TRY(cuk__require_device(__func__, device));
    return cuk__active->device_describe(device, info);
}

cuk_status cuk_device_memory(size_t *free_bytes, size_t *total_bytes) {
    size_t unwanted = 0;
    CUK__TRY(cuk__start());
    return cuk__active->device_memory(free_bytes ? free_bytes : &unwanted, total_bytes ? total_bytes : &unwanted);
}

cuk_status cuk_synchronize(void) {
    return cuk__submit(&(cuk__command){.kind = CUK__SYNCHRONIZE_DEVICE});
}
