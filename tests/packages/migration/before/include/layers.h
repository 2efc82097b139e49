#ifndef LAYERS_H
#define LAYERS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct activation {
    float slope, ceiling;
} activation;

void add_bias_gpu(int n, float bias, float *values);
void activate_gpu(int n, activation shape, float *values);

#ifdef __cplusplus
}
#endif

#endif
