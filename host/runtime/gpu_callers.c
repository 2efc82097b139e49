#include "runtime/gpu_callers.h"

#include "base/error.h"
#include "os/os.h"

#include <cudakernels/detail/rows.h>
#include <stdio.h>
#include <string.h>

/* Copies, since a plugin may be unloaded. */
typedef struct source_list {
    char names[256];
    unsigned others; /* for which there was no room */
} source_list;

/* Under CUK__LOCK_START. */
static source_list unannounced;
static bool on_cpu;

static void announce(void) {
    cuk__lock(CUK__LOCK_START);
    source_list list = {0};
    if (on_cpu) {
        list = unannounced;
        unannounced = (source_list){0};
    }
    cuk__unlock(CUK__LOCK_START);
    char others[32] = "";
    if (list.others)
        snprintf(others, sizeof others, " and %u more", list.others);
    if (*list.names)
        cuk__log("kernels run on the CPU, but the host code in %s%s calls CUDA itself, and those calls can only reach "
                 "the GPU. Use rows and cuk_ functions instead, or build with no GPU back end",
                 list.names, others);
}

void cuk__note_gpu_caller(const char *source) {
    cuk__lock(CUK__LOCK_START);
    const size_t used = strlen(unannounced.names), room = sizeof unannounced.names - used;
    if (strlen(", ") + strlen(source) < room)
        snprintf(unannounced.names + used, room, "%s%s", used ? ", " : "", source);
    else
        unannounced.others++;
    cuk__unlock(CUK__LOCK_START);
    announce();
}

void cuk__announce_gpu_callers(bool on_gpu) {
    cuk__lock(CUK__LOCK_START);
    on_cpu = !on_gpu;
    cuk__unlock(CUK__LOCK_START);
    announce();
}
