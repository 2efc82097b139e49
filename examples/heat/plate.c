#include "plate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool in_disc(int x, int y, int centre_x, int centre_y, int radius) {
    return (x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y) <= radius * radius;
}

void plate_start(plate *p) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool hot = x == 0 || in_disc(x, y, 150, 100, 55) || in_disc(x, y, 290, 170, 40);
            p->cells[y][x] = hot ? HOT : COLD;
        }
    }
}

void plate_simulate_on_host(plate *p, int steps) {
    for (int step = 0; step < steps; step++) {
        /* Two rows are saved before they are overwritten. */
        float above[WIDTH], row[WIDTH];
        memcpy(row, p->cells[0], sizeof row);
        for (int y = 1; y < HEIGHT - 1; y++) {
            memcpy(above, row, sizeof above);
            memcpy(row, p->cells[y], sizeof row);
            for (int x = 1; x < WIDTH - 1; x++)
                p->cells[y][x] += RATE * ((above[x] + p->cells[y + 1][x]) + (row[x - 1] + row[x + 1]) - 4 * row[x]);
        }
    }
}

float plate_largest_difference(const plate *a, const plate *b) {
    float largest = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float difference = fabsf(a->cells[y][x] - b->cells[y][x]);
            if (difference > largest || isnan(difference))
                largest = difference;
        }
    }
    return largest;
}

static void put_little_endian(unsigned char *to, unsigned value) {
    for (int i = 0; i < 4; i++)
        to[i] = (unsigned char)(value >> 8 * i);
}

static unsigned char brightness(float level) {
    return (unsigned char)(255 * fminf(fmaxf(level, 0), 1));
}

bool plate_draw(const plate *p, const char *path) {
    enum { HEADER_BYTES = 54, ROW_BYTES = (3 * WIDTH + 3) / 4 * 4 };
    unsigned char header[HEADER_BYTES] = {'B', 'M', [10] = HEADER_BYTES, [14] = 40, [26] = 1, [28] = 24};
    put_little_endian(&header[2], HEADER_BYTES + HEIGHT * ROW_BYTES);
    put_little_endian(&header[18], WIDTH);
    put_little_endian(&header[22], HEIGHT);

    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(header, sizeof header, 1, file) == 1;
    /* BMP has the bottom row first, in blue, green, red. Heat goes from black through red and yellow to white. */
    for (int y = HEIGHT - 1; y >= 0 && written; y--) {
        unsigned char row[ROW_BYTES] = {0};
        for (int x = 0; x < WIDTH; x++) {
            float level = 3 * (p->cells[y][x] - COLD) / (HOT - COLD);
            row[3 * x] = brightness(level - 2);
            row[3 * x + 1] = brightness(level - 1);
            row[3 * x + 2] = brightness(level);
        }
        written = fwrite(row, sizeof row, 1, file) == 1;
    }
    return fclose(file) == 0 && written;
}
