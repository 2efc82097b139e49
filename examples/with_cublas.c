/* Our kernels and cuBLAS take turns on one stream, with the same memory: y = A (2x + b) + x, summed. */
#include <cublas_v2.h>
#include <cudakernels.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 128 };

static void check_cublas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return;
    fprintf(stderr, "cuBLAS: %s\n", cublasGetStatusString(status));
    exit(EXIT_FAILURE);
}

static float *upload(const void *host, size_t bytes) {
    void *device;
    CUK_CHECK(cuk_malloc(&device, bytes));
    CUK_CHECK(cuk_memcpy(device, host, bytes));
    return device;
}

int main(void) {
    /* cuBLAS cannot follow us to the CPU. */
    CUK_CHECK(cuk_backend_select("cuda"));

    /* Small whole numbers, so the result is exact. cuBLAS keeps a matrix by columns. */
    static float host_a[N][N], host_x[N], host_b[N];
    float expected = 0;
    for (int column = 0; column < N; column++) {
        host_x[column] = (float)(column % 5);
        host_b[column] = (float)(column % 3);
        expected += host_x[column];
        for (int row = 0; row < N; row++) {
            host_a[column][row] = (float)((row + 2 * column) % 7);
            expected += host_a[column][row] * (2 * host_x[column] + host_b[column]);
        }
    }
    const float one = 1, zero = 0;
    float *a = upload(host_a, sizeof host_a), *x = upload(host_x, sizeof host_x), *b = upload(host_b, sizeof host_b);
    float *total = upload(&zero, sizeof zero), *y;
    CUK_CHECK(cuk_malloc((void **)&y, N * sizeof *y));

    cuk_stream stream;
    cublasHandle_t cublas;
    CUK_CHECK(cuk_stream_create(&stream));
    check_cublas(cublasCreate(&cublas));
    check_cublas(cublasSetStream(cublas, stream)); /* A cuk_stream is a cudaStream_t. */

    /* The stream keeps these in order. Inside a batch, call cuk_batch_flush before each call to cuBLAS. */
    CUK_CHECK(launch_saxpy(cuk_over(N, stream), N, 2, x, b));
    check_cublas(cublasSgemv(cublas, CUBLAS_OP_N, N, N, &one, a, N, b, 1, &zero, y, 1));
    CUK_CHECK(launch_saxpy(cuk_over(N, stream), N, 1, x, y));
    CUK_CHECK(launch_sum_f32(cuk_over(N, stream), y, N, total));

    float actual;
    CUK_CHECK(cuk_memcpy(&actual, total, sizeof actual));
    printf("%.0f, and %.0f on the host\n", actual, expected);

    check_cublas(cublasDestroy(cublas));
    CUK_CHECK(cuk_stream_destroy(stream));
    float *allocations[] = {a, x, b, y, total};
    for (size_t i = 0; i < sizeof allocations / sizeof *allocations; i++)
        CUK_CHECK(cuk_free(allocations[i]));
    return actual == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
