#ifndef MODEL_H
#define MODEL_H

enum { WIDTH = 3 };

/* Replaces `values` with activate(weights * (values + 1)). The weights are stored by columns. */
void model_run(const float *weights, float *values);

#endif
