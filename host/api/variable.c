/* __constant__ and __device__ variables. */
#include "base/settings.h"
#include "runtime/kernel.h"

static cuk_status find(cuk_variable_id id, cuk__loaded **variable) {
    CUK__TRY(cuk__row_ready(id->opaque, CUK__VARIABLE_ID, variable));
    return cuk__mode_on(CUK__CHECK) ? cuk__check_layouts(*variable) : CUK_OK;
}

static cuk_status find_part(cuk_variable_id id, size_t offset, size_t bytes, bool to_write, char **part) {
    cuk__loaded *variable = NULL;
    CUK__TRY(find(id, &variable));
    const char *name = variable->row->name, *type = variable->code->text;
    size_t size = variable->layouts[0].size;
    if (offset > size || bytes > size - offset)
        return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s) has %zu bytes, so %zu bytes at offset %zu do not fit",
                         name, type, size, bytes, offset);
    if (to_write && variable->code->read_only)
        return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s) is const, and cannot be written", name, type);
    *part = (char *)variable->address + offset;
    return CUK_OK;
}

cuk_status cuk_variable_write(cuk_variable_id id, size_t offset, const void *from, size_t bytes) {
    CUK__REQUIRE(id);
    if (bytes)
        CUK__REQUIRE(from);
    char *part = NULL;
    CUK__TRY(find_part(id, offset, bytes, true, &part));
    return cuk_memcpy(part, from, bytes);
}

cuk_status cuk_variable_read(cuk_variable_id id, size_t offset, void *to, size_t bytes) {
    CUK__REQUIRE(id);
    if (bytes)
        CUK__REQUIRE(to);
    char *part = NULL;
    CUK__TRY(find_part(id, offset, bytes, false, &part));
    return cuk_memcpy(to, part, bytes);
}

cuk_status cuk_variable_address(cuk_variable_id id, void **pointer, size_t *bytes) {
    CUK__REQUIRE(pointer);
    *pointer = NULL;
    CUK__REQUIRE(id);
    cuk__loaded *variable = NULL;
    CUK__TRY(find(id, &variable));
    *pointer = variable->address;
    if (bytes)
        *bytes = variable->layouts[0].size;
    return CUK_OK;
}
