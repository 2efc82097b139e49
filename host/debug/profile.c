/* Calls and device time by kernel. A launch's time is read later, so that the profile does not make the host wait. */
#include "base/settings.h"
#include "debug/debug.h"
#include "runtime/versions.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_UNREAD = 256 };

typedef struct timer {
    cuk__kernel *kernel;
    cuk__context context;
    cuk_event start, end;
    struct timer *next;
} timer;

/* Under CUK__LOCK_PROFILE. */
static timer *oldest_unread, *newest_unread;
static size_t unread_count;
static bool prints_at_exit;

static void destroy(timer *t) {
    cuk__message kept;
    cuk__message_save(&kept);
    if (t->start && cuk__active->context_alive(t->context)) {
        cuk__active->event_destroy(t->start);
        if (t->end)
            cuk__active->event_destroy(t->end);
    }
    cuk__message_restore(&kept);
    free(t);
}

/* Waits for the oldest launches, and adds their times, until `kept` are unread. */
static cuk_status read_locked(size_t kept) {
    while (unread_count > kept) {
        timer *t = oldest_unread;
        oldest_unread = t->next;
        unread_count--;
        float milliseconds = 0;
        cuk_status status = cuk__active->context_alive(t->context)
                                ? cuk__active->event_elapsed(t->start, t->end, &milliseconds)
                                : CUK_OK;
        t->kernel->profiled_milliseconds += milliseconds;
        destroy(t);
        CUK__TRY(status);
    }
    return CUK_OK;
}

typedef struct figures {
    const char *name;
    uint64_t calls;
    double milliseconds;
} figures;

static int longest_first(const void *first, const void *second) {
    double a = ((const figures *)first)->milliseconds, b = ((const figures *)second)->milliseconds;
    return (a < b) - (a > b);
}

static void print_profile(void) {
    const cuk__kernel *kernels = cuk__kernel_list();
    size_t count = 0;
    for (const cuk__kernel *kernel = kernels; kernel; kernel = kernel->next)
        count++;
    figures *rows = count && cuk__load(&cuk__started) ? malloc(count * sizeof *rows) : NULL;
    if (!rows)
        return;
    count = 0;
    cuk__lock(CUK__LOCK_PROFILE);
    cuk_status status = read_locked(0);
    for (const cuk__kernel *kernel = kernels; kernel; kernel = kernel->next)
        if (kernel->profiled_calls)
            rows[count++] = (figures){kernel->name, kernel->profiled_calls, kernel->profiled_milliseconds};
    cuk__unlock(CUK__LOCK_PROFILE);

    qsort(rows, count, sizeof *rows, longest_first);
    cuk__log("%12s %12s %12s  kernel, on %s", "calls", "total ms", "mean us", cuk__active->name);
    for (const figures *row = rows; row < rows + count; row++)
        cuk__log("%12" PRIu64 " %12.3f %12.3f  %s", row->calls, row->milliseconds,
                 1000 * row->milliseconds / (double)row->calls, row->name);
    cuk__log_versions();
    if (status != CUK_OK)
        cuk__log("the last launches were not timed: %s", cuk__message_text());
    free(rows);
}

static cuk_status make_room(void) {
    cuk__lock(CUK__LOCK_PROFILE);
    cuk_status status = read_locked(MAX_UNREAD);
    /* Registered only now, it runs before the GPU runtime's own handler. */
    if (cuk__the_settings.print_profile && !prints_at_exit)
        prints_at_exit = atexit(print_profile) == 0;
    cuk__unlock(CUK__LOCK_PROFILE);
    return status;
}

static cuk_status launch_between_events(timer *t, const cuk__launch *launch, cuk_stream stream) {
    CUK__TRY(cuk__active->event_create(&t->start));
    CUK__TRY(cuk__active->event_create(&t->end));
    CUK__TRY(cuk__active->event_record(t->start, stream));
    CUK__TRY(cuk__active->launch(launch, stream));
    return cuk__active->event_record(t->end, stream);
}

cuk_status cuk__timed_launch(const cuk__launch *launch, cuk_stream stream) {
    CUK__TRY(make_room());
    timer *t = malloc(sizeof *t);
    if (!t)
        return cuk__fail_host_memory("the profile");
    *t = (timer){.kernel = launch->kernel->owner, .context = launch->kernel->context};
    cuk_status status = launch_between_events(t, launch, stream);
    if (status != CUK_OK) {
        destroy(t);
        return status;
    }
    cuk__lock(CUK__LOCK_PROFILE);
    t->kernel->profiled_calls++;
    *(unread_count++ ? &newest_unread->next : &oldest_unread) = t;
    newest_unread = t;
    cuk__unlock(CUK__LOCK_PROFILE);
    return CUK_OK;
}

cuk_status cuk__profile_read(const cuk__kernel *kernel, uint64_t *calls, double *milliseconds) {
    cuk__lock(CUK__LOCK_PROFILE);
    cuk_status status = read_locked(0);
    if (calls)
        *calls = kernel->profiled_calls;
    if (milliseconds)
        *milliseconds = kernel->profiled_milliseconds;
    cuk__unlock(CUK__LOCK_PROFILE);
    return status;
}
