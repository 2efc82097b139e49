/* Each way to launch, each form of row, and batches. */
#include "expect.h"

#include <release_static.h>

static const cuk_config one_thread = {.grid = {1, 1, 1}, .block = {1, 1, 1}};

static void use_ids(void) {
    int n = 3;
    float factor = 2, values[] = {1, 2, 3}, *x = upload(values, sizeof values);
    void *args[] = {&n, &factor, &x};
    CUK_CHECK(launch_scale(cuk_over(3, NULL), n, factor, x));
    CUK_CHECK(invoke_kernel(KERNEL_scale, CUK_DIM(3), CUK_DIM(1, 1), 0, NULL, args));
    CUK_CHECK(
        cuk_launch(KERNEL_scale, (cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(3, 1, 1), .priority = -1}, args));
    CUK_CHECK(
        cuk_launch(KERNEL_scale, (cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(3), .cooperative = true}, args));
    CUK_CHECK(launch_scale(cuk_over(0, NULL), n, factor, x));
    EXPECT(invoke_kernel(KERNEL_scale, CUK_DIM(1), CUK_DIM(1, 1, 65), 0, NULL, args) == CUK_ERROR_INVALID);
    EXPECT(read_float(x) == 16 && read_float(x + 2) == 48);

    /* An idle stream, so there is nothing for the kernel to wait for. */
    CUK_CHECK(cuk_launch(KERNEL_scale, (cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(3), .dependent = true}, args));
    EXPECT(read_float(x) == 32);

    cuk_device_info info;
    CUK_CHECK(cuk_device_describe(0, &info));
    cuk_config clustered = {.grid = CUK_DIM(2), .block = CUK_DIM(2), .cluster = CUK_DIM(2)};
    EXPECT(cuk_launch(KERNEL_scale, clustered, args) == (info.clusters ? CUK_OK : CUK_ERROR_UNSUPPORTED));
    CUK_CHECK(cuk_free(x));
}

static void use_shapes(void) {
    unsigned cells[3][9][40] = {{{0}}}, *out = upload(cells, sizeof cells);
    cuk_config plane = cuk_over_2d(40, 9, NULL);
    EXPECT(plane.extent.x == 40 && plane.extent.y == 9 && plane.extent.dimensions == 2);
    CUK_CHECK(launch_place(plane, 40, 9, 3, out));
    CUK_CHECK(cuk_memcpy(cells, out, sizeof cells));
    EXPECT(cells[0][8][39] == 839 && cells[1][0][0] == 0);
    CUK_CHECK(launch_place(cuk_over_3d(40, 9, 3, NULL), 40, 9, 3, out));
    CUK_CHECK(cuk_memcpy(cells, out, sizeof cells));
    EXPECT(cells[2][8][39] == 20839);
    CUK_CHECK(cuk_free(out));

    int values[64] = {1, 2}, *x = upload(values, sizeof values);
    CUK_CHECK(launch_reverse((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(64), .shmem = sizeof values}, x));
    EXPECT(read_int(x + 63) == 1001 && read_int(x) == 1000);
    CUK_CHECK(cuk_free(x));

    cuk_resources resources;
    unsigned blocks = 0;
    CUK_CHECK(cuk_kernel_resources(KERNEL_scale, &resources));
    EXPECT(resources.max_threads == 1024 && resources.max_shmem >= 49152);
    EXPECT(resources.static_shmem == 0 && resources.local_bytes == 0 && (on_cpu() || resources.registers > 0));
    CUK_CHECK(cuk_kernel_occupancy(KERNEL_scale, 256, 0, &blocks));
    EXPECT(blocks >= 1);
}

static void use_rows(void) {
    int zero = 0, *out = upload(&zero, sizeof zero);
    CUK_CHECK(launch_fill_7(one_thread, out));
    EXPECT(read_int(out) == 7);
    CUK_CHECK(launch_store_int(one_thread, 3, out));
    EXPECT(read_int(out) == 3);
    CUK_CHECK(launch_store_float(one_thread, 3, out));
    EXPECT(read_int(out) == -3);
    EXPECT(launch_on_gpu(one_thread, out) == (on_cpu() ? CUK_ERROR_UNSUPPORTED : CUK_OK));
    EXPECT(read_int(out) == (on_cpu() ? -3 : 32));
    CUK_CHECK(cuk_free(out));

    double got[6] = {0}, *results = upload(got, sizeof got);
    CUK_CHECK(launch_mixed(one_thread, true, (spring){3, 0.5}, (cuk_float4){1, 2, 3, 4}, CUK_DIM(5, 6, 7),
                           (cuk_float2){8, 9}, (cuk_half){0x4100}, results));
    CUK_CHECK(cuk_memcpy(got, results, sizeof got));
    EXPECT(got[0] == 1 && got[1] == 1.5 && got[2] == 5 && got[3] == 7 && got[4] == 9 && got[5] == 2.5);
    CUK_CHECK(cuk_free(results));
}

static void use_variables(void) {
    float taps[] = {2, 3}, gain = 0, *out = upload(&gain, sizeof gain);
    cuk_variable_id id = VARIABLE_taps;
    CUK_CHECK(cuk_variable_write(id, sizeof(float), taps, sizeof taps));
    CUK_CHECK(cuk_variable_read(VARIABLE_gain, 0, &gain, sizeof gain));
    CUK_CHECK(launch_weigh(one_thread, out));
    EXPECT(gain == 10 && read_float(out) == 50);
    CUK_CHECK(cuk_free(out));

    void *ticks = NULL;
    size_t bytes = 0;
    CUK_CHECK(launch_tick(one_thread));
    CUK_CHECK(invoke_kernel(KERNEL_tick, CUK_DIM(2), CUK_DIM(3), 0, NULL, NULL));
    CUK_CHECK(cuk_variable_address(VARIABLE_ticks, &ticks, &bytes));
    EXPECT(bytes == sizeof(int) && read_int(ticks) == 12);
}

static void use_batch(unsigned flags) {
    float one = 1, *x = upload(&one, sizeof one), *y = upload(&one, sizeof one);
    cuk_batch batch = NULL;
    CUK_CHECK(cuk_batch_create(&batch, flags));
    for (int pass = 1; pass <= 6; pass++) {
        CUK_CHECK(cuk_batch_begin(batch, NULL));
        CUK_CHECK(launch_scale(cuk_over(1, NULL), 1, (float)pass, x));
        CUK_CHECK(launch_scale(cuk_over(1, NULL), 1, 2, y));
        if (pass == 6)
            CUK_CHECK(cuk_batch_flush(batch));
        CUK_CHECK(cuk_batch_end(batch));
    }
    EXPECT(read_float(x) == 720 && read_float(y) == 64);

    cuk_batch_counters counters;
    CUK_CHECK(cuk_batch_read_counters(batch, &counters));
    EXPECT(counters.replayed + counters.patched + counters.rebuilt + counters.direct == 6);
    CUK_CHECK(cuk_batch_destroy(batch));
    CUK_CHECK(cuk_free(x));
    CUK_CHECK(cuk_free(y));
}

void use_launches(void) {
    use_ids();
    use_shapes();
    use_rows();
    use_variables();
    use_batch(0);
    use_batch(CUK_BATCH_PARALLEL);
}
