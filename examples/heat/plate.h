/* The problem that both heat programs solve: a plate with hot patches, whose edges keep their temperatures. */
#ifndef PLATE_H
#define PLATE_H

#include <stdbool.h>

enum { WIDTH = 384, HEIGHT = 256 };

#define RATE 0.2f
#define COLD 20.0f
#define HOT 100.0f

typedef struct plate {
    float cells[HEIGHT][WIDTH];
} plate;

void plate_start(plate *p);

/* The same simulation in plain C, to check the kernel against. */
void plate_simulate_on_host(plate *p, int steps);

/* NaN if either holds one. */
float plate_largest_difference(const plate *a, const plate *b);

/* Writes a BMP picture. Returns false, with errno set, if it cannot. */
bool plate_draw(const plate *p, const char *path);

#endif
