#include "backend/cpu/executor.h"

static void append_thread(const cuk__executor *executor, unsigned rank) {
    const unsigned *size = executor->block.size;
    cuk__append("thread (%u, %u, %u)", rank % size[0], rank / size[0] % size[1], rank / size[0] / size[1]);
}

static void append_wait(cuk__wait wait) {
    static const char *const names[] = {
        [CUK__CPU_BARRIER] = "a barrier",
        [CUK__CPU_COUNTING_BARRIER] = "a counting barrier",
        [CUK__CPU_GRID_BARRIER] = "a grid barrier",
        [CUK__CPU_SYNCWARP] = "__syncwarp",
        [CUK__CPU_SHUFFLE] = "a shuffle",
        [CUK__CPU_VOTE] = "a vote",
        [CUK__CPU_MATCH] = "a match",
        [CUK__CPU_REDUCE] = "a warp reduction",
    };
    cuk__append("%s", names[cuk__wait_kind(wait)]);
    if (cuk__wait_kind(wait) > CUK__CPU_ACTIVE)
        cuk__append(" with mask 0x%08x", (unsigned)cuk__wait_mask(wait));
}

static void begin_message(const cuk__executor *executor, unsigned rank) {
    const unsigned *block = executor->block.index;
    cuk__fail(CUK_ERROR_KERNEL_FAULT, "kernel `%s`, block (%u, %u, %u), ", executor->job->launch->kernel->row->name,
              block[0], block[1], block[2]);
    append_thread(executor, rank);
}

cuk_status cuk__fault(const cuk__executor *executor, unsigned rank, const char *what, const char *file, unsigned line) {
    begin_message(executor, rank);
    cuk__append(", at %s:%u: %s", file, line, what);
    return CUK_ERROR_KERNEL_FAULT;
}

cuk_status cuk__fault_trap(const cuk__executor *executor, cuk__trap_kind kind, const void *address) {
    begin_message(executor, executor->running->place.rank);
    if (kind == CUK__TRAP_DIVISION)
        cuk__append(": an integer division by zero, or one that overflows");
    else
        cuk__append(": illegal address 0x%llx: a null, wild or misaligned pointer, or a stack overflow; "
                    "a build with -fsanitize=address names the line",
                    (unsigned long long)(uintptr_t)address);
    return CUK_ERROR_KERNEL_FAULT;
}

cuk_status cuk__fault_memory(const cuk__executor *executor) {
    return cuk__fail(CUK_ERROR_KERNEL_FAULT, "kernel `%s`: no host memory to run a block in lockstep",
                     executor->job->launch->kernel->row->name);
}

cuk_status cuk__fault_outside_mask(const cuk__executor *executor, unsigned rank, cuk__wait wait) {
    cuk__fault(executor, rank, "impossible warp mask: it calls ", wait.file, cuk__wait_line(wait));
    append_wait(wait);
    cuk__append(", which leaves out its own lane, %u", rank % CUK__CPU_WARP);
    return CUK_ERROR_KERNEL_FAULT;
}

cuk_status cuk__fault_late_lockstep(const cuk__executor *executor, unsigned rank, unsigned other_rank) {
    begin_message(executor, rank);
    cuk__append(": it exchanges a value with ");
    append_thread(executor, other_rank);
    cuk__append(
        " with no barrier, so it needs its warp in lockstep. Earlier blocks ran without that, and their results "
        "may be wrong. From now on this kernel runs in lockstep. Add __syncwarp() to make that unnecessary");
    return CUK_ERROR_KERNEL_FAULT;
}

cuk_status cuk__fault_deadlock(const cuk__executor *executor, unsigned rank, cuk__wait wait, unsigned other_rank,
                               cuk__wait other_wait) {
    cuk__fault(executor, rank, cuk__wait_kind(wait) > CUK__CPU_ACTIVE ? "impossible warp mask" : "divergent barrier",
               wait.file, cuk__wait_line(wait));
    cuk__append(": it waits in ");
    append_wait(wait);
    cuk__append(" for ");
    append_thread(executor, other_rank);
    cuk__append(", which waits in ");
    append_wait(other_wait);
    cuk__append(" at %s:%u", other_wait.file, cuk__wait_line(other_wait));
    return CUK_ERROR_KERNEL_FAULT;
}
