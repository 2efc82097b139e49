#include "plate.h"

#include "../bmp.h"

#include <math.h>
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

/* Heat goes from black through red and yellow to white. */
static void colour_cell(const void *p, int x, int y, unsigned char rgb[3]) {
    float level = 3 * (((const plate *)p)->cells[y][x] - COLD) / (HOT - COLD);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (unsigned char)(255 * fminf(fmaxf(level - (float)channel, 0), 1));
}

bool plate_draw(const plate *p, const char *path) {
    return write_bmp(path, WIDTH, HEIGHT, colour_cell, p);
}
