/* __constant__ and __device__ variables. */
#include "runtime/variable.h"

#include "base/error.h"

static cuk_status find_part(const cuk__row *row, size_t offset, size_t bytes, bool to_write, char **part) {
    const cuk__code *code = NULL;
    void *address = NULL;
    CUK__TRY(cuk__variable_find(row, &code, &address));
    size_t size = code->layouts[0].size;
    if (offset > size || bytes > size - offset)
        return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s) has %zu bytes, so %zu bytes at offset %zu do not fit",
                         row->name, code->text, size, bytes, offset);
    if (to_write && code->read_only)
        return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s) is const, and cannot be written", row->name,
                         code->text);
    *part = (char *)address + offset;
    return CUK_OK;
}

cuk_status cuk_variable_write(cuk_variable_id id, size_t offset, const void *from, size_t bytes) {
    CUK__REQUIRE(id);
    if (bytes)
        CUK__REQUIRE(from);
    char *part = NULL;
    CUK__TRY(find_part(id->opaque, offset, bytes, true, &part));
    return cuk_memcpy(part, from, bytes);
}

cuk_status cuk_variable_read(cuk_variable_id id, size_t offset, void *to, size_t bytes) {
    CUK__REQUIRE(id);
    if (bytes)
        CUK__REQUIRE(to);
    char *part = NULL;
    CUK__TRY(find_part(id->opaque, offset, bytes, false, &part));
    return cuk_memcpy(to, part, bytes);
}

cuk_status cuk_variable_address(cuk_variable_id id, void **pointer, size_t *bytes) {
    CUK__REQUIRE(pointer);
    *pointer = NULL;
    CUK__REQUIRE(id);
    const cuk__code *code = NULL;
    CUK__TRY(cuk__variable_find(id->opaque, &code, pointer));
    if (bytes)
        *bytes = code->layouts[0].size;
    return CUK_OK;
}
