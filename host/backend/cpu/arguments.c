#include "backend/cpu/arguments.h"

#include "base/sizes.h"
#include "os/os.h"

#include <string.h>

void **cuk__arguments_allocate(const cuk__loaded *kernel) {
    size_t offsets[CUK__MAX_PARAMETERS], count = kernel->row->count;
    size_t bytes = (count + 1) * sizeof(void *), alignment = sizeof(void *);
    for (size_t i = 0; i < count; i++) {
        const cuk__layout *layout = &kernel->layouts[i];
        offsets[i] = cuk__round_up(bytes, layout->alignment);
        bytes = offsets[i] + layout->size;
        alignment = layout->alignment > alignment ? layout->alignment : alignment;
    }
    void **args = cuk__aligned_alloc(alignment, bytes);
    for (size_t i = 0; args && i < count; i++)
        args[i] = (char *)args + offsets[i];
    return args;
}

void cuk__arguments_copy(void **to, const cuk__launch *from) {
    for (unsigned i = 0; i < from->kernel->row->count; i++)
        memcpy(to[i], from->args[i], from->kernel->layouts[i].size);
}

bool cuk__arguments_are_aligned(const cuk__launch *launch) {
    uintptr_t stray_bits = 0;
    for (unsigned i = 0; i < launch->kernel->row->count; i++)
        stray_bits |= (uintptr_t)launch->args[i] & (launch->kernel->layouts[i].alignment - 1U);
    return !stray_bits;
}
