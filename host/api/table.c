/* Listing and searching a table. */
#include "runtime/kernel.h"

#include <string.h>

cuk_kernel_id cuk_table_kernel(cuk_table_id table, size_t index) {
    const cuk__table *known = table && cuk__check_id(table->opaque, CUK__TABLE_ID) == CUK_OK ? table->opaque : NULL;
    return known && index < known->count ? known->kernels[index] : NULL;
}

cuk_status cuk_table_find(cuk_table_id table, const char *name, cuk_kernel_id *id) {
    CUK__REQUIRE(id);
    *id = NULL;
    CUK__REQUIRE(table);
    CUK__REQUIRE(name);
    CUK__TRY(cuk__check_id(table->opaque, CUK__TABLE_ID));
    for (size_t index = 0; (*id = cuk_table_kernel(table, index)) != NULL; index++)
        if (strcmp(((const cuk__row *)(*id)->opaque)->name, name) == 0)
            return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "%s: the table %s has no kernel named \"%.200s\"", __func__,
                     ((const cuk__table *)table->opaque)->name, name);
}

cuk_status cuk_kernel_describe(cuk_kernel_id id, cuk_kernel_info *info) {
    CUK__REQUIRE(id);
    CUK__REQUIRE(info);
    const cuk__row *row = id->opaque;
    cuk__kernel *kernel = NULL;
    CUK__TRY(cuk__check_id(row, CUK__KERNEL_ID));
    CUK__TRY(cuk__kernel_of(row, &kernel));
    *info = (cuk_kernel_info){
        .name = row->name, .source = row->source, .parameter_count = row->count, .parameters = kernel->parameters};
    return CUK_OK;
}
