#ifndef RANGE_H
#define RANGE_H

typedef struct range {
    float first, step;
    int count;
} range;

#endif
