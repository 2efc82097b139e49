// Apart from peers.cu, because a __constant__ variable slows every kernel of its file in a graph.
#include "peers.h"

__constant__ float coefficients[16];

void *coefficients_symbol() {
    return coefficients;
}
