#include "batch/record.h"

#include "base/hash.h"
#include "base/sizes.h"
#include "debug/debug.h"

#include <string.h>

/* The serials make it differ from the same transfer on a later allocation at the same address. */
typedef struct recorded_transfer {
    cuk__transfer transfer;
    uint64_t to_serial, from_serial;
} recorded_transfer;

static bool reserve(cuk__record *record, size_t steps, size_t bytes, size_t accesses) {
    return cuk__buffer_reserve(&record->steps, steps * sizeof(cuk__step)) &&
           cuk__buffer_reserve(&record->data, bytes) &&
           cuk__buffer_reserve(&record->accesses, accesses * sizeof(cuk__access));
}

/* The accesses of a step are added before the step itself. */
static void add_access(cuk__record *record, const void *pointer, bool writes) {
    cuk__access *access = cuk__buffer_take(&record->accesses, sizeof *access);
    *access = (cuk__access){pointer, (uint32_t)cuk__record_count(record), writes};
    record->pointers_hash = cuk__hash(record->pointers_hash, (uintptr_t)pointer);
}

static void add_step(cuk__record *record, cuk__step step) {
    *(cuk__step *)cuk__buffer_take(&record->steps, sizeof step) = step;
    record->steps_hash = cuk__hash(record->steps_hash, (uintptr_t)step.kernel ^ step.form);
}

/* Gives the offset of each argument of a launch whose data starts at `start`, and returns where the data ends. */
static size_t lay_out(const cuk__loaded *kernel, size_t start, size_t *offsets) {
    size_t end = start + sizeof(cuk__shape);
    for (unsigned i = 0; i < kernel->row->count; i++) {
        offsets[i] = cuk__round_up(end, kernel->layouts[i].alignment);
        end = offsets[i] + kernel->layouts[i].size;
    }
    return cuk__round_up(end, _Alignof(recorded_transfer));
}

bool cuk__record_launch(cuk__record *record, const cuk__launch *launch) {
    cuk__loaded *kernel = launch->kernel;
    unsigned count = kernel->row->count;
    size_t offsets[CUK__MAX_PARAMETERS], start = record->data.size, bytes = lay_out(kernel, start, offsets) - start;
    if (!reserve(record, 1, bytes, count))
        return false;
    cuk__shape *shape = memset(cuk__buffer_take(&record->data, bytes), 0, bytes);
    *shape = launch->shape;
    for (unsigned i = 0; i < count; i++) {
        const cuk__layout *layout = &kernel->layouts[i];
        void *argument = memcpy((char *)record->data.bytes + offsets[i], launch->args[i], layout->size);
        if (cuk__is_pointer(layout))
            add_access(record, *(void **)argument, layout->access != CUK__READ_POINTER);
    }
    add_step(record, (cuk__step){.kernel = kernel, .attributes = launch->attributes, .offset = start});
    return true;
}

static uint64_t form_of(const cuk__transfer *t, cuk__location to, cuk__location from) {
    uint64_t form = cuk__hash(to.kind, t->from ? (uint64_t)from.kind << 8 : 0);
    const size_t geometry[] = {t->width,           t->height,           t->depth, t->to_pitch, t->from_pitch,
                               t->to_slice_height, t->from_slice_height};
    for (size_t i = 0; !cuk__is_linear(t) && i < sizeof geometry / sizeof *geometry; i++)
        form = cuk__hash(form, geometry[i]);
    return form;
}

bool cuk__record_transfer(cuk__record *record, const cuk__transfer *transfer, cuk__location to, cuk__location from) {
    /* A graph has no 3-D fill, so each slice of one is a step. */
    size_t steps = transfer->from ? 1 : transfer->depth;
    if (steps > CUK__MAX_STEPS - cuk__record_count(record) ||
        !reserve(record, steps, steps * sizeof(recorded_transfer), 2 * steps))
        return false;
    for (size_t z = 0; z < steps; z++) {
        cuk__transfer part = *transfer;
        part.to = (char *)part.to + z * part.to_slice_height * part.to_pitch;
        part.depth = transfer->from ? transfer->depth : 1;
        size_t start = record->data.size;
        recorded_transfer *recorded = cuk__buffer_take(&record->data, sizeof *recorded);
        *recorded = (recorded_transfer){part, to.serial, from.serial};
        add_access(record, part.to, true);
        add_access(record, part.from, false);
        add_step(record, (cuk__step){.form = form_of(&part, to, from), .offset = start});
    }
    return true;
}

static const cuk__step *step_at(const cuk__record *record, size_t index) {
    return (const cuk__step *)record->steps.bytes + index;
}

static void *data_at(const cuk__record *record, size_t offset) {
    return (char *)record->data.bytes + offset;
}

/* Field by field, since an initialiser would clear all the rest of it for every step. */
void cuk__record_command(const cuk__record *record, size_t index, cuk__command *command, void **args) {
    const cuk__step *step = step_at(record, index);
    command->kind = step->kernel ? CUK__LAUNCH : CUK__TRANSFER;
    command->blocks = false;
    command->stream = record->stream;
    if (!step->kernel) {
        command->as.transfer = ((const recorded_transfer *)data_at(record, step->offset))->transfer;
        return;
    }
    size_t offsets[CUK__MAX_PARAMETERS];
    lay_out(step->kernel, step->offset, offsets);
    for (unsigned i = 0; i < step->kernel->row->count; i++)
        args[i] = data_at(record, offsets[i]);
    const cuk__shape *shape = data_at(record, step->offset);
    command->as.launch = (cuk__launch){step->kernel, *shape, step->attributes, args};
}

cuk_status cuk__record_run(const cuk__record *record, const uint32_t *order, bool checking) {
    cuk__first_failure first;
    first.status = CUK_OK;
    for (size_t i = 0; i < cuk__record_count(record); i++) {
        void *args[CUK__MAX_PARAMETERS];
        cuk__command command;
        cuk__record_command(record, order ? order[i] : i, &command, args);
        cuk__keep_first(&first, checking ? cuk__send_watched(&command, true) : cuk__active->send(&command));
    }
    return cuk__report_first(&first);
}

bool cuk__record_step_equal(const cuk__record *a, const cuk__record *b, size_t index) {
    size_t start = step_at(a, index)->offset;
    size_t end = index + 1 < cuk__record_count(a) ? step_at(a, index + 1)->offset : a->data.size;
    return memcmp(data_at(a, start), data_at(b, start), end - start) == 0;
}

bool cuk__record_step_stale(const cuk__record *record, size_t index) {
    const cuk__step *step = step_at(record, index);
    if (step->kernel)
        return false;
    const recorded_transfer *recorded = data_at(record, step->offset);
    const cuk__transfer *transfer = &recorded->transfer;
    return cuk__active->locate(transfer->to).serial != recorded->to_serial ||
           (transfer->from && cuk__active->locate(transfer->from).serial != recorded->from_serial);
}

void cuk__record_clear(cuk__record *record) {
    record->steps.size = record->data.size = record->accesses.size = 0;
    record->steps_hash = record->pointers_hash = 0;
}

void cuk__record_free(cuk__record *record) {
    cuk__buffer_free(&record->steps);
    cuk__buffer_free(&record->data);
    cuk__buffer_free(&record->accesses);
}
