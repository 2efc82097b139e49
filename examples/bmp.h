/* Writes a picture in the simplest format that every viewer opens. */
#ifndef EXAMPLES_BMP_H
#define EXAMPLES_BMP_H

#include <stdbool.h>
#include <stdio.h>

static inline void put_little_endian(unsigned char *to, int value) {
    for (int i = 0; i < 4; i++)
        to[i] = (unsigned char)(value >> 8 * i);
}

/* `colour` gives each pixel, with y counted from the top. On failure errno says why. */
static inline bool write_bmp(const char *path, int width, int height,
                             void (*colour)(const void *picture, int x, int y, unsigned char rgb[3]),
                             const void *picture) {
    enum { HEADER_BYTES = 54 };
    const int padding = width % 4; /* rounds a row's bytes up to a multiple of 4 */
    unsigned char header[HEADER_BYTES] = {'B', 'M', [10] = HEADER_BYTES, [14] = 40, [26] = 1, [28] = 24};
    put_little_endian(&header[2], HEADER_BYTES + height * (3 * width + padding));
    put_little_endian(&header[18], width);
    put_little_endian(&header[22], height);

    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fwrite(header, sizeof header, 1, file);
    /* BMP has the bottom row first, in blue, green, red. */
    for (int y = height - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            unsigned char rgb[3];
            colour(picture, x, y, rgb);
            fwrite((unsigned char[]){rgb[2], rgb[1], rgb[0]}, 3, 1, file);
        }
        fwrite("\0\0", 1, (size_t)padding, file);
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

#endif
