#include "os/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void *cuk__library_open(const char *name, char *why, size_t why_bytes) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        snprintf(why, why_bytes, "%s", dlerror());
    return library;
}

cuk__any_function cuk__library_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    cuk__any_function function = NULL;
    memcpy((void *)&function, (const void *)&address, sizeof function);
    return function;
}
