#include "runtime/module.h"

#include <stdlib.h>

struct cuk__module {
    uint64_t references;
    cuk__context context;
    void *handle;
    cuk__loaded *kernels;
};

cuk_status cuk__module_load(const void *image, cuk__module **module) {
    cuk__module loaded = {.references = 1};
    *module = NULL;
    if (!cuk__active->module_load)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "the %s back end cannot load code at run time", cuk__active->name);
    CUK__TRY(cuk__active->context_current(&loaded.context));
    CUK__TRY(cuk__active->module_load(image, &loaded.handle));
    *module = malloc(sizeof **module);
    if (!*module) {
        cuk__active->module_unload(loaded.handle);
        return cuk__fail_host_memory("a module");
    }
    **module = loaded;
    return CUK_OK;
}

cuk_status cuk__module_kernel(cuk__module *module, const char *entry, const cuk__loaded *like, cuk__loaded **kernel) {
    cuk__loaded found = {.row = like->row,
                         .owner = like->owner,
                         .module = module,
                         .layouts = like->layouts,
                         .context = module->context,
                         .not_dependent = like->not_dependent,
                         .next = module->kernels};
    CUK__TRY(cuk__active->module_kernel(module->handle, entry, &found));
    *kernel = malloc(sizeof **kernel);
    if (!*kernel)
        return cuk__fail_host_memory("a loaded kernel");
    **kernel = found;
    module->kernels = *kernel;
    return CUK_OK;
}

bool cuk__modules_hold(cuk__buffer *list, cuk__module *module) {
    if (!cuk__buffer_reserve(list, sizeof(void *)))
        return false;
    *(void **)cuk__buffer_take(list, sizeof(void *)) = module;
    cuk__fetch_add(&module->references, 1);
    return true;
}

void cuk__modules_release(cuk__buffer *list) {
    for (size_t i = 0; i < list->size / sizeof(void *); i++)
        cuk__module_release(((void **)list->bytes)[i]);
    list->size = 0;
}

/* Its kernels may still be running. If they cannot be waited for, the code stays until its context ends. */
static cuk_status unload(void *module) {
    CUK__TRY(cuk__active->synchronize());
    cuk__active->module_unload(((cuk__module *)module)->handle);
    return CUK_OK;
}

void cuk__module_release(cuk__module *module) {
    if (!module || cuk__fetch_add(&module->references, UINT64_MAX) != 1)
        return;
    if (!cuk__load(&cuk__captures) && cuk__context_alive(module->context)) {
        cuk__message callers;
        cuk__message_save(&callers);
        cuk__in_context(module->context, unload, module);
        cuk__message_restore(&callers);
    }
    for (cuk__loaded *next; module->kernels; module->kernels = next) {
        next = module->kernels->next;
        free(module->kernels);
    }
    free(module);
}
