/* Copies and memsets. */
#include "api/submit.h"
#include "debug/debug.h"

static inline cuk_status run(const char *function, const cuk__transfer *transfer, cuk_stream stream, bool wait) {
    const cuk__command command = {CUK__TRANSFER, wait, stream, function, .as.transfer = *transfer};
    cuk_status status = cuk__submit(&command);
    /* CUDA says only "invalid argument". Check mode can usually say why. */
    if (status == CUK_ERROR_INVALID && !cuk__mode_on(CUK__CHECK) && cuk__load(&cuk__started))
        cuk__check_command(&command);
    return status;
}

/* An empty transfer that blocks still waits, so that what follows it can rely on that whatever the size. */
static cuk_status run_empty(cuk_stream stream, bool wait) {
    return wait ? cuk_stream_synchronize(stream) : cuk__start();
}

static inline cuk_status run_linear(const char *function, cuk__transfer transfer, bool is_copy, cuk_stream stream,
                                    bool wait) {
    if (transfer.width == 0)
        return run_empty(stream, wait);
    if (!transfer.to || (is_copy && !transfer.from))
        return cuk__fail_null(function, transfer.to ? "from" : "to");
    if (transfer.width > CUK__MAX_BYTES)
        return cuk__fail(CUK_ERROR_INVALID, "%s: `bytes` is %zu (a negative or overflowed size?), and the limit is %zu",
                         function, transfer.width, CUK__MAX_BYTES);
    return run(function, &transfer, stream, wait);
}

cuk_status cuk_memcpy(void *to, const void *from, size_t bytes) {
    return run_linear(__func__, cuk__linear(to, from, 0, bytes), true, NULL, true);
}

cuk_status cuk_memset(void *to, int byte, size_t bytes) {
    return run_linear(__func__, cuk__linear(to, NULL, byte, bytes), false, NULL, true);
}

cuk_status cuk_memcpy_async(void *to, const void *from, size_t bytes, cuk_stream stream) {
    return run_linear(__func__, cuk__linear(to, from, 0, bytes), true, stream, false);
}

cuk_status cuk_memset_async(void *to, int byte, size_t bytes, cuk_stream stream) {
    return run_linear(__func__, cuk__linear(to, NULL, byte, bytes), false, stream, false);
}

/* Gives the pitch and slice height of one end, "to" or "from", their defaults, and checks them. */
static cuk_status settle_end(const char *function, const char *end, const cuk__transfer *transfer, size_t *pitch,
                             size_t *slice_height) {
    *pitch = *pitch ? *pitch : transfer->width;
    *slice_height = *slice_height ? *slice_height : transfer->height;
    if (*pitch < transfer->width)
        return cuk__fail(CUK_ERROR_INVALID, "%s: %s_pitch is %zu, less than the width, %zu. Both count bytes", function,
                         end, *pitch, transfer->width);
    if (*slice_height < transfer->height)
        return cuk__fail(CUK_ERROR_INVALID, "%s: %s_slice_height is %zu, less than the height, %zu", function, end,
                         *slice_height, transfer->height);
    if (cuk__span(transfer, *pitch, *slice_height) > CUK__MAX_BYTES)
        return cuk__fail(CUK_ERROR_INVALID,
                         "%s: the size overflows, with width %zu, height %zu, depth %zu, %s_pitch %zu and "
                         "%s_slice_height %zu",
                         function, transfer->width, transfer->height, transfer->depth, end, *pitch, end, *slice_height);
    return CUK_OK;
}

/* Slices with no rows between them are one slice, and rows with no bytes between them one row. */
static void merge_dimensions(cuk__transfer *t) {
    if (t->depth == 1 || (t->to_slice_height == t->height && t->from_slice_height == t->height)) {
        t->height *= t->depth;
        t->to_slice_height = t->from_slice_height = t->height;
        t->depth = 1;
        if (t->height == 1 || (t->to_pitch == t->width && t->from_pitch == t->width))
            *t = cuk__linear(t->to, t->from, (int)t->byte, t->width * t->height);
    }
}

static cuk_status run_region(const char *function, const cuk_region *region, bool is_copy, int byte) {
    if (region->reserved[0] || region->reserved[1])
        return cuk__fail(CUK_ERROR_INVALID, "%s: the region's reserved fields are not zero. Start from an initializer",
                         function);
    if (region->width == 0 || region->height == 0)
        return run_empty(region->stream, !region->async);
    if (!region->to || (is_copy && !region->from))
        return cuk__fail_null(function, region->to ? "from" : "to");
    if (region->depth == 0)
        return cuk__fail_depth(function);

    cuk__transfer transfer = {.to = region->to,
                              .width = region->width,
                              .height = region->height,
                              .depth = region->depth,
                              .to_pitch = region->to_pitch,
                              .to_slice_height = region->to_slice_height,
                              .byte = (unsigned char)byte};
    if (is_copy) {
        transfer.from = region->from;
        transfer.from_pitch = region->from_pitch;
        transfer.from_slice_height = region->from_slice_height;
    }
    CUK__TRY(settle_end(function, "to", &transfer, &transfer.to_pitch, &transfer.to_slice_height));
    CUK__TRY(settle_end(function, "from", &transfer, &transfer.from_pitch, &transfer.from_slice_height));
    merge_dimensions(&transfer);
    return run(function, &transfer, region->stream, !region->async);
}

cuk_status cuk_memcpy_region(const cuk_region *region) {
    CUK__REQUIRE(region);
    return run_region(__func__, region, true, 0);
}

cuk_status cuk_memset_region(const cuk_region *region, int byte) {
    CUK__REQUIRE(region);
    return run_region(__func__, region, false, byte);
}
