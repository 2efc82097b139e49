/* Status codes, devices, the table's listing, check mode, the profile and the environment. */
#include "expect.h"

#include <cudakernels/batch.h>
#include <cudakernels/debug.h>
#include <cudakernels/device.h>
#include <cudakernels/launch.h>
#include <cudakernels/memory.h>
#include <cudakernels/status.h>
#include <cudakernels/stream.h>
#include <cudakernels/table.h>
#include <cudakernels/types.h>
#include <release_static.h>

int host_function(void);

static void use_constants(void) {
    const cuk_status statuses[] = {CUK_OK,
                                   CUK_ERROR_INVALID,
                                   CUK_ERROR_OUT_OF_MEMORY,
                                   CUK_ERROR_UNSUPPORTED,
                                   CUK_ERROR_NO_BACKEND,
                                   CUK_ERROR_KERNEL_FAULT,
                                   CUK_ERROR_CONTEXT_LOST,
                                   CUK_ERROR_SYSTEM};
    for (int i = 0; i < 8; i++)
        EXPECT((int)statuses[i] == i);
    const cuk_parameter_kind kinds[] = {CUK_PARAMETER_OTHER, CUK_PARAMETER_SIGNED, CUK_PARAMETER_UNSIGNED,
                                        CUK_PARAMETER_FLOATING, CUK_PARAMETER_POINTER};
    for (int i = 0; i < 5; i++)
        EXPECT((int)kinds[i] == i);
    EXPECT(CUK_BATCH_PARALLEL == 1);
    EXPECT(CUK_STREAM_NON_BLOCKING == 1);
    EXPECT(strcmp(cuk_status_name(CUK_ERROR_INVALID), "CUK_ERROR_INVALID") == 0);
    EXPECT(host_function() == 42);
}

#define VECTORS(name) (sizeof(cuk_##name##1) + sizeof(cuk_##name##2) + sizeof(cuk_##name##3) + sizeof(cuk_##name##4))
#define WIDE_VECTORS(name) (VECTORS(name) + sizeof(cuk_##name##4_32a))

/* Other languages copy these layouts. */
static void use_types(void) {
    EXPECT(VECTORS(char) + VECTORS(uchar) == 20);
    EXPECT(VECTORS(short) + VECTORS(ushort) == 40);
    EXPECT(VECTORS(int) + VECTORS(uint) + VECTORS(float) == 120);
    EXPECT(WIDE_VECTORS(double) + WIDE_VECTORS(longlong) + WIDE_VECTORS(ulonglong) == 336);
    EXPECT(WIDE_VECTORS(long) + WIDE_VECTORS(ulong) == 20 * sizeof(long) + 64);
    EXPECT(sizeof(cuk_half) + sizeof(cuk_half2) + sizeof(cuk_bfloat16) + sizeof(cuk_bfloat162) == 12);
    EXPECT(sizeof(cuk_dim3) == 12 && sizeof(cuk_config) == 128);
    EXPECT(sizeof(cuk_resources) == 64 && sizeof(cuk_device_info) == 360);
    EXPECT(sizeof(cuk_region) == 104 && sizeof(cuk_batch_counters) == 64);
    EXPECT(sizeof(cuk_parameter) == 56 && sizeof(cuk_kernel_info) == 64);
}

static cuk_device_info use_devices(void) {
    int count = 0, current = -1;
    size_t free_bytes = 0, total_bytes = 0;
    cuk_device_info info;
    CUK_CHECK(cuk_backend_select(start()));
    CUK_CHECK(cuk_device_count(&count));
    CUK_CHECK(cuk_device_select(0));
    CUK_CHECK(cuk_device_current(&current));
    EXPECT(count >= 1 && current == 0);
    EXPECT(cuk_device_select(count) == CUK_ERROR_INVALID);
    CUK_CHECK(cuk_device_describe(0, &info));
    EXPECT(info.name[0] && info.multiprocessors >= 1 && info.warp_size == 32 && info.max_threads == 1024);
    EXPECT(info.max_shmem >= 49152 && info.memory_bytes > 0 && info.cooperative && info.managed_memory);
    EXPECT(!on_cpu() || (info.compute_capability == 0 && !info.clusters));
    CUK_CHECK(cuk_device_memory(&free_bytes, &total_bytes));
    EXPECT(free_bytes > 0 && free_bytes <= total_bytes);
    return info;
}

static void use_listing(void) {
    cuk_table_id table = TABLE_release_static;
    cuk_kernel_id id = NULL;
    EXPECT(cuk_table_kernel(table, 0) == KERNEL_scale && cuk_table_kernel(table, 10) == KERNEL_on_gpu);
    EXPECT(cuk_table_kernel(table, 11) == NULL);
    EXPECT(cuk_table_find(table, "absent", &id) == CUK_ERROR_INVALID);
    CUK_CHECK(cuk_table_find(table, "scale", &id));

    cuk_kernel_info info;
    CUK_CHECK(cuk_kernel_describe(id, &info));
    EXPECT(strcmp(info.name, "scale") == 0 && strcmp(info.source, "every_row") == 0 && info.parameter_count == 3);
    const cuk_parameter *last = &info.parameters[2];
    EXPECT(strcmp(last->name, "values") == 0 && strcmp(last->type, "float *") == 0);
    EXPECT(last->size == 8 && last->alignment == 8 && last->kind == CUK_PARAMETER_POINTER);
    EXPECT(info.parameters[0].kind == CUK_PARAMETER_SIGNED && info.parameters[1].kind == CUK_PARAMETER_FLOATING);
}

static void expect_check_and_profile(void) {
    float on_host = 3, *on_device = upload(&on_host, sizeof on_host);
    uint64_t calls = 0;
    double milliseconds = -1;
    EXPECT(launch_scale(cuk_over(1, NULL), 1, 2, &on_host) == CUK_ERROR_INVALID);
    EXPECT(strstr(cuk_last_error(), "values") != NULL);
    CUK_CHECK(launch_scale(cuk_over(1, NULL), 1, 2, on_device));
    CUK_CHECK(cuk_kernel_profile(KERNEL_scale, &calls, &milliseconds));
    EXPECT(calls == 1 && milliseconds >= 0 && read_float(on_device) == 6);
    CUK_CHECK(cuk_free(on_device));
}

static void print_line(const char *line, void *label) {
    printf("%s %s\n", (const char *)label, line);
}

/* The profile's lines come through the log, at exit. */
static void use_settings(void) {
    static char label[] = "logged:";
    cuk_set_log(print_line, label);
    expect_check_and_profile();
    if (!on_cpu())
        return;
    EXPECT(use_devices().multiprocessors == 3);
    int zeros[65] = {0}, *next = upload(zeros, sizeof zeros), *tickets = next + 1;
    CUK_CHECK(launch_take_tickets((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(64)}, next, tickets));
    EXPECT(read_int(tickets + 63) == 100 && read_int(tickets) == 163);
    CUK_CHECK(cuk_free(next));
}

int main(int argc, char **argv) {
    const char *backend = start(), *asked = getenv("CUDAKERNELS_BACKEND");
    EXPECT(asked && strcmp(backend, asked) == 0);
    if (argc > 1 && strcmp(argv[1], "settings") == 0) {
        use_settings();
        return 0;
    }
    use_constants();
    use_types();
    use_devices();
    use_listing();
    use_launches();
    use_memory();
    use_stock_kernels();
    cuk_set_check(true);
    cuk_set_profile(true);
    expect_check_and_profile();
    return 0;
}
