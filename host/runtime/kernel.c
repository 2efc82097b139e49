#include "runtime/kernel.h"

#include "runtime/layout_check.h"
#include "runtime/signature.h"
#include "runtime/specialize.h"

#include <stdlib.h>
#include <string.h>

void *cuk__all_kernels;
static void *all_variables;

cuk_status cuk__refuse_id(const void *opaque, enum cuk__id_kind wanted) {
    static const char *const nouns[CUK__ID_KINDS] = {"kernel", "variable", "table", "row"};
    static const char *const forms[] = {"KERNEL_x", "VARIABLE_x", "TABLE_x"};
    struct {
        uintptr_t tag;
        const char *name;
    } head = {0, NULL};
    if (opaque)
        memcpy(&head, opaque, sizeof head);
    if (head.tag < CUK__ID_KINDS || head.tag > UINT16_MAX) {
        cuk__fail(CUK_ERROR_INVALID, "the id is not a %s's. Pass %s", nouns[wanted], forms[wanted]);
        return CUK_ERROR_INVALID;
    }
    unsigned version = (unsigned)head.tag / CUK__ID_KINDS;
    if (version == CUK__TABLE_VERSION) {
        cuk__fail(CUK_ERROR_INVALID, "the id is that of the %s `%s`, and not a %s's. Pass %s",
                  nouns[head.tag % CUK__ID_KINDS], head.name, nouns[wanted], forms[wanted]);
        return CUK_ERROR_INVALID;
    }
    cuk__fail(CUK_ERROR_UNSUPPORTED,
              "%s `%.200s` was built by another release of libcudakernels: its table has version %u, and this runtime "
              "serves version %d. Build the table again",
              nouns[wanted], head.name, version, CUK__TABLE_VERSION);
    return CUK_ERROR_UNSUPPORTED;
}

static cuk_status create(const cuk__row *row) {
    const cuk__code *code = row->gpu ? row->gpu : row->cpu;
    const char *list = code ? code->text : row->text;
    size_t name_bytes = strlen(row->name) + 1;
    cuk__kernel *kernel = calloc(1, sizeof *kernel + row->count * sizeof(cuk_parameter) + name_bytes +
                                        cuk__signature_room(list, row->count));
    if (!kernel)
        return cuk__fail_host_memory("a row's description");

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
    void **all = cuk__is_kernel(row) ? &cuk__all_kernels : &all_variables;
    kernel->next = *all;
    cuk__store_pointer(all, kernel);
    cuk__store_pointer(row->state, kernel);
    return CUK_OK;
}

cuk_status cuk__kernel_of(const cuk__row *row, cuk__kernel **kernel) {
    cuk__lock(CUK__LOCK_KERNELS);
    cuk_status status = *row->state ? CUK_OK : create(row);
    *kernel = *row->state;
    cuk__unlock(CUK__LOCK_KERNELS);
    return status;
}

bool cuk__holds_variable(cuk__location location) {
    for (const cuk__kernel *variable = cuk__load_pointer(&all_variables); variable; variable = variable->next)
        for (const cuk__loaded *loaded = cuk__load_pointer(&variable->loaded); loaded; loaded = loaded->next)
            if ((uintptr_t)loaded->address - (uintptr_t)location.start < location.bytes)
                return true;
    return false;
}

static cuk_status find_code(const cuk__row *row, const cuk__code **code) {
    const char *noun = cuk__is_kernel(row) ? "kernel" : "variable";
    *code = cuk__active->is_gpu ? row->gpu : row->cpu;
    if (*code)
        return (*code)->symbol ? CUK_OK
                               : cuk__fail(CUK_ERROR_UNSUPPORTED, "%s `%s`: %s", noun, row->name, (*code)->text);
    return cuk__fail(CUK_ERROR_UNSUPPORTED, "%s `%s` was not built for the %s back end: its source, %s, %s", noun,
                     row->name, cuk__active->name, row->source,
                     cuk__active->is_gpu ? "was compiled with no GPU compiler" : "is in GPU_SOURCES");
}

cuk_status cuk__of_parameter(const cuk__kernel *kernel, unsigned index, cuk_status status) {
    const char *rest = cuk_last_error();
    if (index == kernel->count) /* NOLINT(clang-analyzer-core.NullDereference): create() stored it */
        return cuk__fail(status, "kernel `%s`%s", kernel->name, rest);
    const cuk_parameter *parameter = &kernel->parameters[index];
    if (*parameter->name)
        return cuk__fail(status, "kernel `%s`: parameter `%s` (%s)%s", kernel->name, parameter->name, parameter->type,
                         rest);
    return cuk__fail(status, "kernel `%s`: parameter %u (%s)%s", kernel->name, index + 1, parameter->type, rest);
}

cuk_status cuk__check_layouts(const cuk__loaded *loaded) {
    const cuk__row *row = loaded->row;
    const uint64_t changes = cuk__load(&cuk__view_changes);
    if (cuk__load(&loaded->owner->clean_with) == changes)
        return CUK_OK;
    const unsigned found = cuk__find_mismatch(row, loaded->code, cuk__active->is_gpu);
    if (found == CUK__ALL_AGREE) {
        cuk__store(&loaded->owner->clean_with, changes);
        return CUK_OK;
    }
    if (cuk__is_kernel(row))
        return cuk__of_parameter(loaded->owner, found, CUK_ERROR_INVALID);
    return cuk__fail(CUK_ERROR_INVALID, "variable `%s` (%s)%s", row->name, loaded->code->text, cuk_last_error());
}

cuk_status cuk__check_caller(cuk_kernel_id id, const cuk__layout *layouts, const char *source) {
    const cuk__row *row = id->opaque;
    const cuk__code *code = row->gpu ? row->gpu : row->cpu;
    cuk__kernel *kernel = NULL;
    const unsigned found = code ? cuk__find_mismatch_in_source(row, code, layouts, source) : CUK__ALL_AGREE;
    if (found == CUK__ALL_AGREE)
        return CUK_OK;
    CUK__TRY(cuk__kernel_of(row, &kernel));
    return cuk__of_parameter(kernel, found, CUK_ERROR_INVALID);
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
    if (!*loaded || (fresh.code->specialization && (fresh.versions = cuk__create_versions(&fresh)) == NULL)) {
        free(*loaded);
        return cuk__fail_host_memory("a loaded row");
    }
    fresh.next = fresh.owner->loaded;
    **loaded = fresh;
    cuk__store_pointer(&fresh.owner->loaded, *loaded);
    return CUK_OK;
}

cuk_status cuk__row_load(const cuk__row *row, cuk__context context, cuk__loaded **loaded) {
    cuk__loaded fresh = {.row = row, .context = context};
    CUK__TRY(find_code(row, &fresh.code));
    CUK__TRY(cuk__kernel_of(row, &fresh.owner));
    CUK__TRY(cuk__check_layouts(&fresh));
    fresh.layouts = fresh.code->layouts;

    /* With no lock, since loading can take seconds. Two threads that race get the same answer. */
    CUK__TRY(cuk__active->load(&fresh));
    if (!fresh.not_dependent)
        fresh.not_dependent = why_not_dependent(row, fresh.code);
    cuk__lock(CUK__LOCK_KERNELS);
    *loaded = cuk__row_find(row, context.id);
    cuk_status status = *loaded ? CUK_OK : keep_locked(fresh, loaded);
    cuk__unlock(CUK__LOCK_KERNELS);
    return status;
}
