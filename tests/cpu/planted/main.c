/* Runs the kernel that the argument names on the numbers 0 to 99, and prints the sum of what it leaves. */
#include <planted_kernels.h>

#include <stdio.h>

enum { COUNT = 100, BLOCK = 64 };

int main(int argc, char **argv) {
    cuk_kernel_id kernel;
    CUK_CHECK(cuk_table_find(TABLE_planted_kernels, argc > 1 ? argv[1] : "", &kernel));

    int n = COUNT, *values, sum = 0;
    CUK_CHECK(cuk_malloc_managed((void **)&values, COUNT * sizeof *values));
    for (int i = 0; i < n; i++)
        values[i] = i;
    void *args[] = {&n, &values};
    CUK_CHECK(invoke_kernel(kernel, CUK_DIM(2), CUK_DIM(BLOCK), BLOCK * sizeof(int), NULL, args));
    CUK_CHECK(cuk_synchronize());

    for (int i = 0; i < n; i++)
        sum += values[i];
    printf("sum %d\n", sum);
    CUK_CHECK(cuk_free(values));
    return 0;
}
