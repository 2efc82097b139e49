/* __constant__ and __device__ variables. */
#include "runtime/variable.h"

#include "runtime/kernel.h"

#include <stdlib.h>

/* A variable in one context. A row's state is a list of them, and there is a list of all. Both only grow. */
typedef struct placed {
    uint64_t context;
    void *address;
    const struct placed *next_of_row, *next;
} placed;

static void *all_placed;

bool cuk__holds_variable(cuk__location location) {
    for (const placed *p = cuk__load_pointer(&all_placed); p; p = p->next)
        if ((uintptr_t)p->address - (uintptr_t)location.start < location.bytes)
            return true;
    return false;
}

static cuk_status find_address(const cuk__row *row, const cuk__code *code, void **address) {
    cuk__context context;
    CUK__TRY(cuk__active->context_current(&context));
    for (const placed *p = cuk__load_pointer(row->state); p; p = p->next_of_row) {
        if (p->context == context.id) {
            *address = p->address;
            return CUK_OK;
        }
    }
    void *found = NULL;
    CUK__TRY(cuk__active->variable_address(row, code, &found));
    placed *added = malloc(sizeof *added);
    if (!added)
        return cuk__fail_host_memory("the record of a variable");
    cuk__lock(CUK__LOCK_KERNELS);
    *added = (placed){context.id, found, *row->state, all_placed};
    cuk__store_pointer(&all_placed, added);
    cuk__store_pointer(row->state, added);
    cuk__unlock(CUK__LOCK_KERNELS);
    *address = found;
    return CUK_OK;
}

static cuk_status find(const cuk__row *row, const cuk__code **code, void **address) {
    CUK__TRY(cuk__start());
    CUK__TRY(cuk__row_code(row, "variable", code));
    if (!cuk__layouts_agree(row, *code, 0)) {
        cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s)", row->name, (*code)->text);
        return cuk__append_disagreement(row, *code, 0);
    }
    return find_address(row, *code, address);
}

static cuk_status find_part(const cuk__row *row, size_t offset, size_t bytes, bool to_write, char **part) {
    const cuk__code *code = NULL;
    void *address = NULL;
    CUK__TRY(find(row, &code, &address));
    size_t size = code->layouts[0].size;
    if (offset > size || bytes > size - offset)
        return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s) has %zu bytes, so %zu at offset %zu pass its end",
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
    CUK__TRY(find(id->opaque, &code, pointer));
    if (bytes)
        *bytes = code->layouts[0].size;
    return CUK_OK;
}
