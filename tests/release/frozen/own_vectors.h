#ifndef OWN_VECTORS_H
#define OWN_VECTORS_H

typedef struct float3 {
    float x, y, z;
} float3;

#endif
