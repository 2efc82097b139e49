#include "runtime/start.h"

#include "base/settings.h"

#include <stdio.h>
#include <string.h>

enum { AUTO };
static const char *const choices[] = {"auto", "cuda", "hip", "cpu", NULL};

extern const cuk__backend cuk__gpu_backend, cuk__cpu_backend;

/* Those of this build, the preferred one first. */
static const cuk__backend *const backends[] = {
#ifdef CUK__WITH_GPU
    &cuk__gpu_backend,
#endif
#ifdef CUK__WITH_CPU
    &cuk__cpu_backend,
#endif
    NULL};

const cuk__backend *cuk__active;
uint64_t cuk__started;
int cuk__device_count;
cuk__message cuk__why_active;

static void after_fork(void) {
    if (!cuk__active)
        return;
    if (cuk__active->after_fork)
        cuk__active->after_fork();
    else
        cuk__store(&cuk__started, 0);
}

static cuk_status activate(const cuk__backend *backend) {
    if (backend->start(&cuk__device_count) != CUK_OK)
        return cuk__fail(CUK_ERROR_NO_BACKEND, "the %s back end cannot start: %s", backend->name, cuk_last_error());
    cuk__active = backend;
    cuk__store(&cuk__started, 1);
    return CUK_OK;
}

static cuk_status start_named(const char *name, const char *asker) {
    snprintf(cuk__why_active.text, sizeof cuk__why_active.text, "%s asked for it", asker);
    for (const cuk__backend *const *backend = backends; *backend; backend++)
        if (strcmp((*backend)->name, name) == 0)
            return activate(*backend);
    cuk__fail(CUK_ERROR_NO_BACKEND, "%s asks for the %s back end, but this build has only", asker, name);
    for (size_t i = 0; backends[i]; i++)
        cuk__append("%s %s", i ? " and" : "", backends[i]->name);
    return CUK_ERROR_NO_BACKEND;
}

static cuk_status start_best(bool *fell_back) {
    cuk__message callers;
    cuk__message_save(&callers);
    snprintf(cuk__why_active.text, sizeof cuk__why_active.text, "%s",
             backends[0]->is_gpu ? "a GPU is present" : "this build has no GPU back end");
    cuk_status status = activate(backends[0]);
    if (status == CUK_OK || !backends[1])
        return status;
    cuk__message_save(&cuk__why_active);
    cuk__message_restore(&callers);
    *fell_back = true;
    return activate(backends[1]);
}

static cuk_status keep_active(unsigned choice) {
    if (!cuk__load(&cuk__started))
        return cuk__fail(CUK_ERROR_NO_BACKEND,
                         "this process was forked after the %s back end started, and a GPU does not survive a fork. "
                         "Fork before the first call, or exec in the child",
                         cuk__active->name);
    if (choice != AUTO && strcmp(choices[choice], cuk__active->name) != 0)
        return cuk__fail(CUK_ERROR_INVALID,
                         "cuk_backend_select: cannot switch to %s, since the %s back end is already running. Select "
                         "one before any other call",
                         choices[choice], cuk__active->name);
    return CUK_OK;
}

static cuk_status start_locked(const char *name, bool *fell_back) {
    const char *asker = name ? "cuk_backend_select" : "CUDAKERNELS_BACKEND";
    unsigned choice = AUTO;
    if (name)
        CUK__TRY(cuk__parse_choice("cuk_backend_select: `name`", name, choices, &choice));
    if (cuk__active)
        return keep_active(choice);
    if (!name)
        CUK__TRY(cuk__read_choice(asker, choices, &choice));
    CUK__TRY(cuk__settings_read());
    return choice == AUTO ? start_best(fell_back) : start_named(choices[choice], asker);
}

/* The sources whose host code can only reach the GPU. The log names them once, if kernels run on the CPU. Under
 * CUK__LOCK_START. */
static char gpu_callers[CUK__MESSAGE_SIZE - 256]; /* copies, since a plugin may be unloaded; as many as fit in a line */

static void announce_gpu_callers(void) {
    char names[sizeof gpu_callers] = "";
    cuk__lock(CUK__LOCK_START);
    if (cuk__active && !cuk__active->is_gpu) {
        memcpy(names, gpu_callers, sizeof names);
        *gpu_callers = '\0';
    }
    cuk__unlock(CUK__LOCK_START);
    if (*names)
        cuk__log("kernels run on the CPU, but the host code in %s calls CUDA itself, and those calls can only reach "
                 "the GPU. Use rows and cuk_ functions instead, or build with no GPU back end",
                 names);
}

void cuk__note_gpu_caller(const char *source) {
    cuk__lock(CUK__LOCK_START);
    const size_t used = strlen(gpu_callers);
    snprintf(gpu_callers + used, sizeof gpu_callers - used, "%s%s", used ? ", " : "", source);
    cuk__unlock(CUK__LOCK_START);
    announce_gpu_callers();
}

cuk_status cuk__start_named(const char *name) {
    bool fell_back = false;
    cuk__on_fork(after_fork);
    cuk__lock(CUK__LOCK_START);
    cuk_status status = start_locked(name, &fell_back);
    cuk__unlock(CUK__LOCK_START);
    if (fell_back)
        cuk__log("running kernels on the CPU, because %s", cuk__why_active.text);
    if (status == CUK_OK)
        announce_gpu_callers();
    return status;
}

cuk_status cuk__require_device(const char *function, int device) {
    CUK__TRY(cuk__start());
    if (device < 0 || device >= cuk__device_count)
        return cuk__fail(CUK_ERROR_INVALID, "%s: there is no device %d; the %s back end has %d, numbered from 0",
                         function, device, cuk__active->name, cuk__device_count);
    return CUK_OK;
}
