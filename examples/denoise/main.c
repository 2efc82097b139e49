/* Paints a sunset, ruins a third of its pixels, and gets it back with a median filter. The filter's radius is an
   ordinary argument, and one row of kernels.def makes it a constant.

   denoise [picture.bmp [radius]] */
#include "../bmp.h"

#include <denoise_kernels.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 320, MAX_RADIUS = 3 };

typedef struct picture {
    unsigned char pixels[HEIGHT][WIDTH][3];
} picture;

static void paint(unsigned char *pixel, double red, double green, double blue) {
    pixel[0] = (unsigned char)red;
    pixel[1] = (unsigned char)green;
    pixel[2] = (unsigned char)blue;
}

static void paint_sunset(picture *p) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double glow = fmin(y / 200.0, 1);
            paint(p->pixels[y][x], 60 + 195 * glow, 50 + 90 * glow * glow, 130 - 60 * glow);
            if (hypot(x - 310, y - 135) < 55)
                paint(p->pixels[y][x], 255, 230, 140);
            for (int hill = 0; hill < 4; hill++)
                if (y > 175 + 34 * hill + 20 * sin(x / (61.0 - 7 * hill) + 2 * hill) + 6 * sin(x / 17.0 + hill))
                    paint(p->pixels[y][x], 150 - 42 * hill, 70 - 17 * hill, 110 - 22 * hill);
        }
    }
}

static void ruin(picture *p) {
    uint32_t random = 1;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            random = random * 1664525 + 1013904223;
            unsigned die = (random >> 16) % 6;
            if (die < 2)
                memset(p->pixels[y][x], die ? 255 : 0, 3);
        }
    }
}

/* The share of bytes that are visibly different. */
static double percent_wrong(const picture *a, const picture *b) {
    const unsigned char *first = (const unsigned char *)a, *second = (const unsigned char *)b;
    size_t wrong = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        wrong += abs(first[i] - second[i]) > 16;
    return 100.0 * (double)wrong / sizeof *a;
}

/* Returns the microseconds that a launch takes, after the first, which may compile. */
static double filter(cuk_kernel_id kernel, int launches, int radius, const picture *noisy, picture *cleaned) {
    int width = WIDTH, height = HEIGHT;
    void *in, *out, *args[] = {&width, &height, &radius, &in, &out};
    cuk_event start, end;
    CUK_CHECK(cuk_malloc(&in, sizeof *noisy));
    CUK_CHECK(cuk_malloc(&out, sizeof *noisy));
    CUK_CHECK(cuk_memcpy(in, noisy, sizeof *noisy));
    CUK_CHECK(cuk_event_create(&start));
    CUK_CHECK(cuk_event_create(&end));
    for (int i = 0; i <= launches; i++) {
        CUK_CHECK(cuk_launch(kernel, cuk_over_2d(3 * (size_t)WIDTH, HEIGHT, NULL), args));
        if (i == 0 || i == launches)
            CUK_CHECK(cuk_event_record(i ? end : start, NULL));
    }
    float milliseconds;
    CUK_CHECK(cuk_event_elapsed(start, end, &milliseconds));
    CUK_CHECK(cuk_memcpy(cleaned, out, sizeof *cleaned));
    CUK_CHECK(cuk_event_destroy(start));
    CUK_CHECK(cuk_event_destroy(end));
    CUK_CHECK(cuk_free(in));
    CUK_CHECK(cuk_free(out));
    return 1000.0 * milliseconds / launches;
}

/* The noisy picture is on the left, and the cleaned one on the right. */
static void side_by_side(const void *pictures, int x, int y, unsigned char rgb[3]) {
    memcpy(rgb, ((const picture *)pictures)[x / WIDTH].pixels[y][x % WIDTH], 3);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "denoise.bmp";
    char *rest = "";
    long radius = argc > 2 ? strtol(argv[2], &rest, 10) : 2;
    if (argc > 3 || *rest || radius < 1 || radius > MAX_RADIUS) {
        fprintf(stderr, "usage: denoise [picture.bmp [radius, from 1 to %d]]\n", MAX_RADIUS);
        return EXIT_FAILURE;
    }
    static picture original, shown[2], as_built;
    paint_sunset(&original);
    shown[0] = original;
    ruin(&shown[0]);

    const char *backend;
    CUK_CHECK(cuk_backend(&backend, NULL));
    int launches = strcmp(backend, "cpu") == 0 ? 1 : 100;
    double slow = filter(KERNEL_median_as_built, launches, (int)radius, &shown[0], &as_built);
    double fast = filter(KERNEL_median, launches, (int)radius, &shown[0], &shown[1]);
    if (memcmp(&as_built, &shown[1], sizeof as_built) != 0) {
        fprintf(stderr, "the two kernels gave different pictures\n");
        return EXIT_FAILURE;
    }
    printf("%.1f%% of the picture was wrong, and %.1f%% is\n", percent_wrong(&original, &shown[0]),
           percent_wrong(&original, &shown[1]));
    if (strcmp(backend, "cuda") == 0)
        printf("%.1f us as built, %.1f us with the CUK_SPECIALIZE row: %.1f times as fast\n", slow, fast, slow / fast);
    else
        printf("%.1f us on the %s back end, which runs every kernel as built\n", fast, backend);
    if (!write_bmp(path, 2 * WIDTH, HEIGHT, side_by_side, shown)) {
        perror(path);
        return EXIT_FAILURE;
    }
    printf("wrote %s\n", path);
    return EXIT_SUCCESS;
}
