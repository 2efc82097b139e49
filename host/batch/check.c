/* Runs and inspects a batch's work in check mode. It is held back as usual, so that the batch's mistakes still show. */
#include "batch/batch.h"
#include "debug/debug.h"

#include <stdlib.h>

/* Without check mode there are no guards, and a pointer just outside an allocation says nothing of that allocation. */
static void forget_pointers_into_guards(cuk__record *record) {
    cuk__access *accesses = record->accesses.bytes;
    for (size_t i = 0; i < record->accesses.size / sizeof *accesses; i++) {
        cuk__location guarded;
        if (cuk__guarded_find(accesses[i].pointer, &guarded) &&
            (uintptr_t)accesses[i].pointer - (uintptr_t)guarded.start >= guarded.bytes)
            accesses[i].pointer = NULL;
    }
}

/* Two orders take turns, since neither reverses every pair that may be reversed. */
cuk_status cuk__check_record(cuk__batch *batch) {
    cuk__dependencies *dependencies = &batch->cache.dependencies;
    uint32_t *order = NULL;
    forget_pointers_into_guards(&batch->record);
    if (batch->cache.parallel && cuk__dependencies_find(dependencies, &batch->record))
        order = cuk__dependencies_order(dependencies, cuk__record_count(&batch->record), batch->passes % 2);
    cuk_status status = cuk__record_run(&batch->record, order, true);
    free(order);
    batch->cache.counters.direct++;
    return status;
}

cuk_status cuk__check_captured(const cuk__record *record) {
    int mode = cuk__swap_capture_mode(CUK__RELAXED_CAPTURE);
    cuk_status status = CUK__SEND(CUK__SYNCHRONIZE_STREAM, .stream = record->stream);
    if (status != CUK_OK)
        cuk__append(". The fault is in a captured batch. To find the kernel, run the pass with no batch");
    for (size_t i = 0; status == CUK_OK && i < cuk__record_count(record); i++) {
        void *args[CUK__MAX_PARAMETERS];
        cuk__command command;
        cuk__record_command(record, i, &command, args);
        status = cuk__check_guards(&command.as.launch, record->stream, "it, or other work of its captured batch,");
    }
    cuk__swap_capture_mode(mode);
    return status;
}
