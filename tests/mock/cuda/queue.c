/* Work that is queued and has not run. It runs only when something waits for it. */
#include "state.h"

enum { MAX_TASKS = 2048 };

typedef struct task {
    ticket id; /* 0 once it has run */
    ticket after[2];
    ticket newest; /* its own id, or for a join the newest work in it */
    bool polled;
    CUcontext context; /* null for a join */
    operation operation;
} task;

static task tasks[MAX_TASKS];
static ticket last_id;

static task *pending(ticket work) {
    task *found = &tasks[work % MAX_TASKS];
    return work && found->id == work ? found : NULL;
}

bool is_done(ticket work) {
    return !pending(work);
}

void finish(ticket work) {
    task *found = pending(work);
    if (!found)
        return;
    finish(found->after[0]);
    finish(found->after[1]);
    found->id = 0;
    if (found->context)
        run_operation(found->context, &found->operation);
}

/* As on a GPU, a full queue makes the host wait. */
static ticket add(task added) {
    added.id = ++last_id;
    added.newest = added.newest ? added.newest : added.id;
    finish(tasks[added.id % MAX_TASKS].id);
    tasks[added.id % MAX_TASKS] = added;
    return added.id;
}

ticket defer(CUcontext context, const operation *work, ticket after) {
    return add((task){.after = {after}, .context = context, .operation = *work});
}

ticket both(ticket first, ticket second) {
    const task *a = pending(first), *b = pending(second);
    if (!a || !b || a == b)
        return a ? first : second;
    const task *newer = a->newest > b->newest ? a : b, *older = newer == a ? b : a;
    return add((task){.after = {newer->id, older->id}, .newest = newer->newest});
}

static ticket oldest_id(void) {
    return last_id < MAX_TASKS ? 1 : last_id - MAX_TASKS + 1;
}

/* Null is every context. */
void finish_context(CUcontext context) {
    for (ticket id = last_id; id >= oldest_id(); id--)
        if (pending(id) && (!context || pending(id)->context == context))
            finish(id);
    /* So that a join of work that has all run counts as done. */
    for (ticket id = oldest_id(); id <= last_id; id++) {
        const task *join = pending(id);
        if (join && !join->context && is_done(join->after[0]) && is_done(join->after[1]))
            finish(id);
    }
}

void mock_finish(void) {
    finish_context(NULL);
}

void abandon_context(CUcontext context) {
    for (ticket id = oldest_id(); id <= last_id; id++)
        if (pending(id) && pending(id)->context == context)
            pending(id)->id = 0;
}

/* The second query finds the work done, so that a loop of them ends. */
cudaError_t poll_work(ticket work) {
    task *found = pending(work);
    if (found && !found->polled) {
        found->polled = true;
        return cudaErrorNotReady;
    }
    if (mock.busy)
        return cudaErrorNotReady;
    finish(work);
    return cudaSuccess;
}
