/* The passes of a batch that has CUK_BATCH_CAPTURE. */
#include "base/hash.h"
#include "batch/batch.h"

bool cuk__capture_begin(cuk__batch *batch, cuk__context context) {
    cuk_stream stream = batch->record.stream;
    cuk__stream_info *info = &batch->record.stream_info;
    if (cuk__describe_in_turn(stream, info) != CUK_OK || info->is_captured)
        return false;
    cuk__turn_begin(&batch->turn, info->is_non_blocking ? CUK__NON_BLOCKING_CAPTURE : CUK__BLOCKING_CAPTURE, stream,
                    NULL);
    if (cuk__active->capture_begin(stream) != CUK_OK) {
        cuk__turn_end(&batch->turn);
        return false;
    }
    batch->record.context = context;
    batch->has_clusters = false;
    cuk__pass.captured = stream;
    cuk__pass.context = context.id;
    return true;
}

bool cuk__capture_add(cuk__batch *batch, const cuk__command *command, cuk__context context) {
    if (cuk__pass.captured ? context.id != cuk__pass.context : !cuk__capture_begin(batch, context))
        return false;
    batch->has_clusters |= command->kind == CUK__LAUNCH && cuk__is_set(command->as.launch.attributes.cluster);
    /* A ruined capture takes it, and drops it with the rest, so that no work runs on the results of lost work. */
    if (cuk__active->send(command) != CUK_OK && cuk__active->capture_id(cuk__pass.captured))
        return false;
    cuk__pass.sent++;
    if (batch->is_checked && command->kind == CUK__LAUNCH)
        cuk__record_launch(&batch->record, &command->as.launch);
    return true;
}

bool cuk__capture_includes(cuk_stream stream) {
    uint64_t id = cuk__is_legacy(stream) ? 0 : cuk__active->capture_id(stream);
    return id && id == cuk__active->capture_id(cuk__pass.captured);
}

/* An update may be refused, so several graphs may have one key. */
static cuk__cached *update_one(cuk__cache *cache, uint64_t key, const cuk__graph *graph) {
    for (cuk__cached *slot = cache->graphs; slot < cache->graphs + CUK__CACHED_GRAPHS; slot++)
        if (slot->graph && slot->key == key && cuk__active->graph_update(slot->graph, graph))
            return slot;
    return NULL;
}

static cuk_status launch(cuk__batch *batch, cuk__captured captured) {
    cuk__cache *cache = &batch->cache;
    uint64_t on_stream = cuk__hash(cuk__hash(0, batch->record.context.id), batch->record.stream_info.id);
    uint64_t key = captured.is_unique ? 0 : cuk__hash(on_stream, captured.form);
    cuk__cached *slot = captured.is_unique ? NULL : update_one(cache, key, captured.graph);
    bool is_updated = slot != NULL;
    /* A captured kernel has its stream's priority, if it has none of its own. */
    cuk_status status = is_updated ? CUK_OK : cuk__active->graph_finish(captured.graph, true);
    if (!is_updated && status == CUK_OK) {
        slot = cuk__cache_oldest(cache);
        cuk__cached_unbuild(slot);
        *slot = (cuk__cached){.graph = captured.graph, .record.context = batch->record.context, .key = key};
    }
    if (slot) {
        slot->record.stream = batch->record.stream;
        status = cuk__cached_launch(slot);
    }
    if (is_updated || !slot)
        cuk__active->graph_destroy(captured.graph, true);
    if (!slot || status != CUK_OK) {
        cuk__append(". Use CUK_BATCH_EXCLUSIVE and cuk_flush() instead");
        return status;
    }
    ++*(is_updated ? &cache->counters.patched : &cache->counters.rebuilt);
    /* A graph that only a replay can use again is the next to be evicted. */
    slot->last_used = captured.is_unique ? 0 : ++cache->clock;
    batch->whole = captured.runs_once ? NULL : slot;
    return CUK_OK;
}

cuk_status cuk__capture_submit(cuk__batch *batch) {
    cuk__captured captured;
    size_t commands = cuk__pass.sent;
    cuk_status status = cuk__active->capture_end(batch->record.stream, batch->has_clusters ? 0 : commands, &captured);
    if (status == CUK_OK && captured.graph)
        status = launch(batch, captured);
    if (status == CUK_OK && captured.lacks_a_free)
        return cuk__fail(
            CUK_ERROR_INVALID,
            "someone else's cudaFreeAsync failed in a captured pass, which can free only what it has "
            "allocated. The rest of what was queued has been sent. Use cuk_free_async, or call cuk_flush() "
            "before the free");
    if (status == CUK_OK && batch->is_checked)
        return cuk__check_captured(&batch->record);
    if (status == CUK_OK || status == CUK_ERROR_CONTEXT_LOST)
        return status;
    return cuk__fail(status,
                     "work was lost: what was queued on the batch's stream since its begin or last flush did not run, "
                     "including %zu of this library's launches and copies. The next pass will not be captured. The "
                     "cause: %s",
                     commands, cuk_last_error());
}
