#include "model.h"

#include <stdio.h>

int main(void) {
    const float weights[WIDTH * WIDTH] = {1, -4, 9, 0, 0, 9, 1, 0, 9};
    float values[WIDTH] = {1, 2, 3};
    model_run(weights, values);
    printf("%g %g %g\n", values[0], values[1], values[2]);
    return 0;
}
