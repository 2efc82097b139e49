/* The smallest program: y = 2x + y, on a GPU if there is one and on the CPU if not. */
#include <cudakernels.h>
#include <stdio.h>

int main(void) {
    float x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40};
    void *device_x, *device_y;
    CUK_CHECK(cuk_malloc(&device_x, sizeof x));
    CUK_CHECK(cuk_malloc(&device_y, sizeof y));
    CUK_CHECK(cuk_memcpy(device_x, x, sizeof x));
    CUK_CHECK(cuk_memcpy(device_y, y, sizeof y));

    CUK_CHECK(launch_saxpy(cuk_over(4, NULL), 4, 2.0f, device_x, device_y));

    CUK_CHECK(cuk_memcpy(y, device_y, sizeof y));
    printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
    CUK_CHECK(cuk_free(device_x));
    CUK_CHECK(cuk_free(device_y));
    return 0;
}
