/* The picture that the heat example wrote is a well-formed BMP, the right way up. */
#include <stdio.h>
#include <support.h>

enum { WIDTH = 384, HEIGHT = 256, HEADER_BYTES = 54, BYTES = HEADER_BYTES + 3 * WIDTH * HEIGHT };

static unsigned char picture[BYTES + 1];

static unsigned number_at(size_t offset, size_t bytes) {
    unsigned value = 0;
    while (bytes--)
        value = value << 8 | picture[offset + bytes];
    return value;
}

/* 0xRRGGBB, with y counted from the top. */
static unsigned colour_at(size_t x, size_t y) {
    return number_at(HEADER_BYTES + 3 * ((HEIGHT - 1 - y) * WIDTH + x), 3);
}

static void shows_the_plate(void **state) {
    (void)state;
    FILE *file = fopen("cpu.bmp", "rb");
    assert_non_null(file);
    assert_int_equal(fread(picture, 1, sizeof picture, file), BYTES);
    fclose(file);

    assert_memory_equal(picture, "BM", 2);
    assert_int_equal(number_at(2, 4), BYTES);
    assert_int_equal(number_at(10, 4), HEADER_BYTES);
    assert_int_equal(number_at(18, 4), WIDTH);
    assert_int_equal(number_at(22, 4), HEIGHT);
    assert_int_equal(number_at(28, 2), 24);

    /* White inside the upper disc, yellow or red at its rim, black far from it. */
    assert_in_range(colour_at(150, 75), 0xfffff0, 0xffffff);
    assert_in_range(colour_at(150, 45), 0xff0000, 0xffff00);
    assert_int_equal(colour_at(150, 210), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shows_the_plate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
