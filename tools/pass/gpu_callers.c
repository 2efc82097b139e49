#include "gpu_callers.h"

#include <ctype.h>
#include <string.h>

enum { NAME_BYTES = 64 };

/* The glue and a kernel's stub call the first four, and the others reach no GPU. */
static bool is_innocent(const char *call) {
    static const char *const starts[] = {"GetLastError", "GetFuncBySymbol", "GetSymbolAddress",
                                         "LaunchKernel", "GetError",        "PeekAtLastError"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(call, starts[i]))
            return true;
    return false;
}

static bool reaches_gpu(const char *name) {
    static const char *const libraries[] = {"cuda",  "hip",    "cu",       "cublas",  "cudnn",
                                            "cufft", "curand", "cusolver", "cusparse"};
    name += starts_with(name, "__imp_") ? strlen("__imp_") : 0;
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        const char *call = starts_with(name, libraries[i]) ? name + strlen(libraries[i]) : "";
        if (isupper((unsigned char)*call))
            return !is_innocent(call);
    }
    return !strcmp(name, "__cudaPushCallConfiguration") || !strcmp(name, "__hipPushCallConfiguration");
}

void name_gpu_caller(unit *u) {
    object *o = &u->object;
    bool calls_gpu = false;
    EACH_SYMBOL (y, o)
        calls_gpu |= y->is_undefined && reaches_gpu(y->name);
    EACH_SYMBOL (y, o)
        if (calls_gpu && strstr(y->name, "cuk__gpu_caller") && o->sections[y->section].role == SECTION_DATA &&
            y->offset + NAME_BYTES <= o->sections[y->section].bytes &&
            o->file.bytes[o->sections[y->section].start + y->offset] == '?')
            strncpy(o->file.bytes + o->sections[y->section].start + y->offset, u->source, NAME_BYTES - 1);
}
