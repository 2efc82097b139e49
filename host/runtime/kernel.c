#include "runtime/kernel.h"

#include "runtime/layout_check.h"
#include "runtime/layout_views.h"
#include "runtime/signature.h"

#include <stdlib.h>
#include <string.h>

static void *all_kernels;

static cuk_status create(const cuk__row *row) {
    const cuk__code *code = row->gpu ? row->gpu : row->cpu;
    const char *list = code ? code->text : row->text;
    size_t name_bytes = strlen(row->name) + 1;
    cuk__kernel *kernel = calloc(1, sizeof *kernel + row->count * sizeof(cuk_parameter) + name_bytes +
                                        cuk__signature_room(list, row->count));
    if (!kernel)
        return cuk__fail_host_memory("a kernel's description");

    char *strings = (char *)(kernel->parameters + row->count);
    kernel->name = memcpy(strings, row->name, name_bytes);
    kernel->count = row->count;
    cuk__signature_parse(list, row->count, kernel->parameters, strings + name_bytes);
    for (unsigned i = 0; code && i < row->count; i++) {
        kernel->parameters[i].size = code->layouts[i].size;
        kernel->parameters[i].alignment = code->layouts[i].alignment;
        kernel->parameters[i].kind = (cuk_parameter_kind)code->layouts[i].parameter_kind;
    }
    if (!code)
        cuk__describe_as_in_c(row, kernel->parameters);
    kernel->next = all_kernels;
    cuk__store_pointer(&all_kernels, kernel);
    cuk__store_pointer(row->state, kernel);
    return CUK_OK;
}

cuk_status cuk__kernel_of(const cuk__row *row, cuk__kernel **kernel) {
    CUK__TRY(cuk__check_id(row, CUK__KERNEL_ID));
    cuk__lock(CUK__LOCK_KERNELS);
    cuk_status status = *row->state ? CUK_OK : create(row);
    *kernel = *row->state;
    cuk__unlock(CUK__LOCK_KERNELS);
    return status;
}

cuk__kernel *cuk__kernel_list(void) {
    return cuk__load_pointer(&all_kernels);
}

cuk_status cuk__row_code(const cuk__row *row, const char *noun, const cuk__code **code) {
    *code = cuk__active->is_gpu ? row->gpu : row->cpu;
    if (*code)
        return (*code)->symbol ? CUK_OK
                               : cuk__fail(CUK_ERROR_UNSUPPORTED, "%s `%s`: %s", noun, row->name, (*code)->text);
    return cuk__fail(CUK_ERROR_UNSUPPORTED, "%s `%s` was not built for the %s back end: its source, %s, %s", noun,
                     row->name, cuk__active->name, row->source,
                     cuk__active->is_gpu ? "was compiled with no GPU compiler" : "is in GPU_SOURCES");
}

cuk_status cuk__of_parameter(const cuk__kernel *kernel, unsigned index, cuk_status status) {
    const char *rest = cuk__message_text();
    if (index == kernel->count)
        return cuk__fail(status, "kernel `%s`%s", kernel->name, rest);
    const cuk_parameter *parameter = &kernel->parameters[index];
    if (*parameter->name)
        return cuk__fail(status, "kernel `%s`: parameter `%s` (%s)%s", kernel->name, parameter->name, parameter->type,
                         rest);
    return cuk__fail(status, "kernel `%s`: parameter %u (%s)%s", kernel->name, index + 1, parameter->type, rest);
}

static cuk_status refuse(const cuk__kernel *kernel, const cuk__mismatch *found) {
    return cuk__of_parameter(kernel, found->index, cuk__fail(CUK_ERROR_INVALID, "%s", found->text));
}

static uint64_t view_changes(const cuk__row *row) {
    return row->views ? cuk__load(&row->views->changes) : 1;
}

static cuk_status check_layouts(const cuk__row *row, const cuk__code *code, cuk__kernel *kernel) {
    const uint64_t changes = view_changes(row);
    cuk__mismatch found;
    if (cuk__find_mismatch(row, code, cuk__active->is_gpu, &found))
        return refuse(kernel, &found);
    cuk__store(&kernel->clean_with, changes);
    return CUK_OK;
}

cuk_status cuk__compare_again(const cuk__loaded *loaded) {
    const cuk__row *row = loaded->row;
    if (cuk__load(&loaded->owner->clean_with) == view_changes(row))
        return CUK_OK;
    return check_layouts(row, cuk__active->is_gpu ? row->gpu : row->cpu, loaded->owner);
}

cuk_status cuk__check_caller(cuk_kernel_id id, const cuk__layout *layouts, const char *source) {
    const cuk__row *row = id->opaque;
    const cuk__code *code = row->gpu ? row->gpu : row->cpu;
    cuk__kernel *kernel = NULL;
    cuk__mismatch found;
    if (!code || !cuk__find_mismatch_in_source(row, code, layouts, source, &found))
        return CUK_OK;
    CUK__TRY(cuk__kernel_of(row, &kernel));
    return refuse(kernel, &found);
}

static const char *why_not_dependent(const cuk__row *row, const cuk__code *code) {
    unsigned traits = row->gpu ? row->gpu->traits : 0;
    if ((traits & CUK__HAS_RESTRICT) || strstr(code->text, "__restrict"))
        return "it has a __restrict__ parameter, which lets the compiler read memory before "
               "cudaGridDependencySynchronize(). Remove __restrict__";
    if (traits & CUK__NEVER_WAITS)
        return "it never calls cudaGridDependencySynchronize(), so it would not wait for the previous kernel";
    return NULL;
}

static cuk_status keep_locked(cuk__loaded fresh, cuk__loaded **loaded) {
    *loaded = malloc(sizeof **loaded);
    if (!*loaded)
        return cuk__fail_host_memory("a loaded kernel");
    fresh.next = fresh.owner->loaded;
    **loaded = fresh;
    cuk__store_pointer(&fresh.owner->loaded, *loaded);
    return CUK_OK;
}

cuk_status cuk__kernel_load(const cuk__row *row, cuk__context context, cuk__loaded **loaded) {
    const cuk__code *code = NULL;
    cuk__kernel *kernel = NULL;
    CUK__TRY(cuk__row_code(row, "kernel", &code));
    CUK__TRY(cuk__kernel_of(row, &kernel));
    CUK__TRY(check_layouts(row, code, kernel));

    cuk__loaded fresh = {.row = row,
                         .owner = kernel,
                         .layouts = code->layouts,
                         .specialization = code->specialization,
                         .context = context};
    /* With no lock, since loading can take seconds. Two threads that race get the same answer. */
    CUK__TRY(cuk__active->load(code, &fresh));
    if (!fresh.not_dependent)
        fresh.not_dependent = why_not_dependent(row, code);
    cuk__lock(CUK__LOCK_KERNELS);
    *loaded = cuk__kernel_find(row, context.id);
    cuk_status status = *loaded ? CUK_OK : keep_locked(fresh, loaded);
    cuk__unlock(CUK__LOCK_KERNELS);
    return status;
}
