/* Calls and device time by kernel. A launch's time is read later, so that the profile does not make the host wait. */
#include "debug/debug.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_UNREAD = 256 };

/* An event takes longer than a small kernel does. So a launch has three: nothing runs between the first two, and the
   kernel's time is how much longer the second interval is. */
enum { IDLE, START, END, EVENTS };

/* An idle GPU reaches START before the host has queued the kernel, so the interval also has some of the host's time.
   A few launches therefore go behind an empty callback, which holds the stream until all is queued. How much shorter
   they read is taken off the others. Holding every launch would slow the program down several times. */
enum { HELD_AT_FIRST = 4, HELD_ONE_IN = 31 };

/* What a launch counts as, if noise hides it altogether. */
static const double least_milliseconds = 1e-6;

typedef struct timer {
    cuk__kernel *kernel;
    cuk__context context;
    cuk_event events[EVENTS];
    bool is_first, is_held;
    double host_milliseconds; /* in the launch call */
    unsigned readers;         /* threads that are waiting for it */
    struct timer *next;
} timer;

/* Under CUK__LOCK_PROFILE. */
static timer *oldest_unread, *newest_unread;
static uint64_t timed_count, read_count;
static uint64_t first_launch_time;
static bool prints_at_exit;

/* The host's time in the profile's own calls, without its waits. It is atomic. */
static uint64_t own_nanoseconds;

static double at_least(double value, double least) {
    return value > least ? value : least;
}

static double at_most(double value, double most) {
    return value < most ? value : most;
}

/* Returns the time now. */
static uint64_t charge_since(uint64_t start) {
    uint64_t now = cuk__nanoseconds();
    cuk__fetch_add(&own_nanoseconds, now - start);
    return now;
}

static void destroy(timer *t) {
    cuk__message kept;
    cuk__message_save(&kept);
    bool alive = cuk__context_alive(t->context);
    for (int i = 0; alive && i < EVENTS && t->events[i]; i++)
        cuk__active->event_destroy(t->events[i]);
    cuk__message_restore(&kept);
    free(t);
}

static cuk_status subtract_intervals(const timer *t, double *milliseconds) {
    float idle = 0, busy = 0;
    CUK__TRY(CUK__SEND(CUK__TIME_EVENTS, .as.timing = {t->events[IDLE], t->events[START], &idle}));
    CUK__TRY(CUK__SEND(CUK__TIME_EVENTS, .as.timing = {t->events[START], t->events[END], &busy}));
    *milliseconds = at_least(busy - idle, least_milliseconds);
    return CUK_OK;
}

static void update_mean(double *mean, double value, double weight) {
    *mean = *mean == 0 ? value : *mean + (value - *mean) * weight;
}

/* A kernel's first launch is slower, so it is no measure of the rest. A kernel whose cost varies misleads the means,
   but never by more than the launch call took. */
static double without_host_time_locked(const timer *t, double milliseconds) {
    cuk__kernel *kernel = t->kernel;
    if (t->is_held && !t->is_first)
        update_mean(&kernel->recent_held, milliseconds, 1.0 / 4);
    if (t->is_held || kernel->recent_held == 0)
        return milliseconds;
    update_mean(&kernel->recent_unheld, milliseconds, 1.0 / 8);
    double excess = at_least(kernel->recent_unheld - kernel->recent_held, 0);
    return at_least(milliseconds - at_most(excess, t->host_milliseconds), least_milliseconds);
}

/* Waits for a launch, with no lock held. Several threads may: the first to finish counts it, and the last frees it. */
static cuk_status read_timer(timer *t) {
    double milliseconds = 0;
    bool alive = cuk__context_alive(t->context);
    cuk_status status = alive ? CUK__SEND(CUK__SYNCHRONIZE_EVENT, .as.event = t->events[END]) : CUK_OK;
    uint64_t woken = cuk__nanoseconds();
    if (alive && status == CUK_OK)
        status = subtract_intervals(t, &milliseconds);

    cuk__lock(CUK__LOCK_PROFILE);
    if (t == oldest_unread) {
        oldest_unread = t->next;
        read_count++;
        if (milliseconds > 0)
            t->kernel->profiled_milliseconds += without_host_time_locked(t, milliseconds);
    }
    bool is_last = --t->readers == 0;
    cuk__unlock(CUK__LOCK_PROFILE);
    if (is_last)
        destroy(t);
    charge_since(woken);
    return status;
}

/* Reads all but the last `kept` of the launches so far. */
static cuk_status read_all_but(uint64_t kept) {
    cuk_status status = CUK_OK;
    cuk__lock(CUK__LOCK_PROFILE);
    for (uint64_t timed = timed_count; status == CUK_OK && read_count + kept < timed;) {
        timer *t = oldest_unread;
        t->readers++;
        cuk__unlock(CUK__LOCK_PROFILE);
        status = read_timer(t);
        cuk__lock(CUK__LOCK_PROFILE);
    }
    cuk__unlock(CUK__LOCK_PROFILE);
    return status;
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

/* Kernels overlap each other, and the profile's calls overlap kernels, so the parts can exceed the whole. */
static void log_elapsed(double elapsed, double in_kernels) {
    double rest = at_least(elapsed - in_kernels, 0);
    double own = at_most(1e-6 * (double)cuk__load(&own_nanoseconds), rest);
    cuk__log("%.3f ms elapsed since the first launch: %.3f ms in these kernels, and about %.3f ms to time them",
             elapsed, in_kernels, own);
    cuk__log(
        "%.3f ms (%.0f%% of the time without profiling) were not in these kernels: host code, launching, copies and "
        "other libraries",
        rest - own, rest > own ? 100 * (rest - own) / (elapsed - own) : 0);
}

void cuk__log_versions(void) {
    bool has_heading = false;
    for (const cuk__kernel *kernel = cuk__load_pointer(&cuk__all_kernels); kernel; kernel = kernel->next) {
        uint64_t count = cuk__load(&kernel->version_count);
        double milliseconds = (double)cuk__load(&kernel->compile_nanoseconds) / 1e6;
        if (count && !has_heading)
            cuk__log("%12s %12s %12s  specialized kernel", "versions", "compile ms", "mean ms");
        has_heading |= count > 0;
        if (count)
            cuk__log("%12" PRIu64 " %12.3f %12.3f  %s", count, milliseconds, milliseconds / (double)count,
                     kernel->name);
    }
}

static void print_profile(void) {
    const cuk__kernel *kernels = cuk__load_pointer(&cuk__all_kernels);
    size_t count = 0;
    for (const cuk__kernel *kernel = kernels; kernel; kernel = kernel->next)
        count++;
    figures *rows = count && cuk__load(&cuk__started) ? malloc(count * sizeof *rows) : NULL;
    if (!rows)
        return;
    count = 0;
    cuk_status status = read_all_but(0);
    cuk__lock(CUK__LOCK_PROFILE);
    double elapsed = 1e-6 * (double)(cuk__nanoseconds() - first_launch_time), in_kernels = 0;
    for (const cuk__kernel *kernel = kernels; kernel; kernel = kernel->next)
        if (kernel->profiled_calls)
            rows[count++] = (figures){kernel->name, kernel->profiled_calls, kernel->profiled_milliseconds};
    cuk__unlock(CUK__LOCK_PROFILE);

    qsort(rows, count, sizeof *rows, longest_first);
    cuk__log("%12s %12s %12s  kernel, on %s", "calls", "total ms", "mean us", cuk__active->name);
    for (const figures *row = rows; row < rows + count; row++) {
        cuk__log("%12" PRIu64 " %12.3f %12.3f  %s", row->calls, row->milliseconds,
                 1000 * row->milliseconds / (double)row->calls, row->name);
        in_kernels += row->milliseconds;
    }
    log_elapsed(elapsed, in_kernels);
    cuk__log_versions();
    if (status != CUK_OK)
        cuk__log("the last launches were not timed: %s", cuk_last_error());
    free(rows);
}

static void do_nothing(void *unused) {
    (void)unused;
}

static cuk_status record_start(timer *t, cuk_stream stream) {
    cuk__lock(CUK__LOCK_PROFILE);
    uint64_t calls = t->kernel->profiled_calls;
    cuk__unlock(CUK__LOCK_PROFILE);
    t->is_first = calls == 0;
    t->is_held = cuk__active->is_gpu && (calls < HELD_AT_FIRST || calls % HELD_ONE_IN == 0);
    for (int i = 0; i < EVENTS; i++)
        CUK__TRY(cuk__active->event_create(&t->events[i]));
    if (t->is_held)
        CUK__TRY(CUK__SEND(CUK__CALLBACK, .stream = stream, .as.callback = {do_nothing, NULL}));
    CUK__TRY(CUK__SEND(CUK__RECORD_EVENT, .stream = stream, .as.event = t->events[IDLE]));
    return CUK__SEND(CUK__RECORD_EVENT, .stream = stream, .as.event = t->events[START]);
}

static void add_unread(timer *t, uint64_t launch_time) {
    cuk__lock(CUK__LOCK_PROFILE);
    t->kernel->profiled_calls++;
    *(oldest_unread ? &newest_unread->next : &oldest_unread) = t;
    newest_unread = t;
    if (timed_count++ == 0)
        first_launch_time = launch_time;
    /* Registered only now, it runs before the GPU runtime's own handler. */
    if (cuk__the_settings.print_profile && !prints_at_exit)
        prints_at_exit = atexit(print_profile) == 0;
    cuk__unlock(CUK__LOCK_PROFILE);
}

cuk_status cuk__timed_launch(const cuk__command *command) {
    cuk_stream stream = command->stream;
    CUK__TRY(read_all_but(MAX_UNREAD));
    uint64_t began = cuk__nanoseconds();
    timer *t = malloc(sizeof *t);
    if (!t)
        return cuk__fail_host_memory("the profile");
    *t = (timer){.kernel = command->as.launch.kernel->owner, .context = command->as.launch.kernel->context};
    cuk_status status = record_start(t, stream);
    uint64_t ready = charge_since(began);
    if (status == CUK_OK)
        status = cuk__active->send(command);
    uint64_t launched = cuk__nanoseconds();
    t->host_milliseconds = 1e-6 * (double)(launched - ready);
    if (status == CUK_OK)
        status = CUK__SEND(CUK__RECORD_EVENT, .stream = stream, .as.event = t->events[END]);
    if (status == CUK_OK)
        add_unread(t, began);
    else
        destroy(t);
    charge_since(launched);
    return status;
}

cuk_status cuk__profile_read(const cuk__kernel *kernel, uint64_t *calls, double *milliseconds) {
    cuk_status status = read_all_but(0);
    cuk__lock(CUK__LOCK_PROFILE);
    if (calls)
        *calls = kernel->profiled_calls;
    if (milliseconds)
        *milliseconds = kernel->profiled_milliseconds;
    cuk__unlock(CUK__LOCK_PROFILE);
    return status;
}
