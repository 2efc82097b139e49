// Vector types and named constants. nvcc and the host's compiler are held to the same assertions.
#include <math_constants.h>

#include "sheet.cuh"

#define LAYOUT(Vector, T, count, alignment) \
    static_assert(sizeof(Vector) == (count) * sizeof(T) && alignof(Vector) == (alignment), #Vector)

#define VECTORS(stem, T, Four, alignment4)                   \
    LAYOUT(stem##1, T, 1, sizeof(T));                        \
    LAYOUT(stem##2, T, 2, 2 * sizeof(T));                    \
    LAYOUT(stem##3, T, 3, sizeof(T));                        \
    LAYOUT(Four, T, 4, alignment4);                          \
    EXACT(double(make_##stem##1(static_cast<T>(-1)).x) < 0); \
    EXACT(int(make_##stem##2(1, 2).y + make_##stem##3(4, 8, 16).z + make_##Four(0, 0, 32, 64).w))

__global__ OUT_OF_LINE void vectors(sheet to) {
    writer out(to);
    VECTORS(char, signed char, char4, 4);
    VECTORS(uchar, unsigned char, uchar4, 4);
    VECTORS(short, short, short4, 8);
    VECTORS(ushort, unsigned short, ushort4, 8);
    VECTORS(int, int, int4, 16);
    VECTORS(uint, unsigned, uint4, 16);
    VECTORS(long, long, long4_16a, 16);
    VECTORS(ulong, unsigned long, ulong4_16a, 16);
    VECTORS(longlong, long long, longlong4_32a, 32);
    VECTORS(ulonglong, unsigned long long, ulonglong4_16a, 16);
    VECTORS(float, float, float4, 16);
    VECTORS(double, double, double4_32a, 32);
    LAYOUT(dim3, unsigned, 3, 4);
    EXACT(dim3(5).x + dim3(5).y + dim3(5, 7).z);
    EXACT(uint3(dim3(make_uint3(2, 3, 4))).z);
}

__global__ OUT_OF_LINE void constants(sheet to) {
    writer out(to);
    EXACT(CUDART_INF_F);
    EXACT(CUDART_NAN_F);
    EXACT(CUDART_MIN_DENORM_F);
    EXACT(CUDART_MAX_NORMAL_F);
    EXACT(CUDART_NORM_HUGE_F);
    EXACT(CUDART_NEG_ZERO_F);
    EXACT(CUDART_ZERO_F);
    EXACT(CUDART_ONE_F);
    EXACT(CUDART_SQRT_HALF_F);
    EXACT(CUDART_SQRT_TWO_F);
    EXACT(CUDART_THIRD_F);
    EXACT(CUDART_PIO4_F);
    EXACT(CUDART_PIO2_F);
    EXACT(CUDART_3PIO4_F);
    EXACT(CUDART_2_OVER_PI_F);
    EXACT(CUDART_SQRT_2_OVER_PI_F);
    EXACT(CUDART_PI_F);
    EXACT(CUDART_L2E_F);
    EXACT(CUDART_L2T_F);
    EXACT(CUDART_LG2_F);
    EXACT(CUDART_LGE_F);
    EXACT(CUDART_LN2_F);
    EXACT(CUDART_LNT_F);
    EXACT(CUDART_LNPI_F);
    EXACT(CUDART_SQRT_HALF_HI_F);
    EXACT(CUDART_SQRT_HALF_LO_F);
    EXACT(CUDART_TWO_TO_M126_F);
    EXACT(CUDART_TWO_TO_23_F);
    EXACT(CUDART_TWO_TO_24_F);
    EXACT(CUDART_TWO_TO_31_F);
    EXACT(CUDART_TWO_TO_32_F);
    EXACT(CUDART_TWO_TO_126_F);
    EXACT(CUDART_INF);
    EXACT(CUDART_NAN);
    EXACT(CUDART_MIN_DENORM);
    EXACT(CUDART_NEG_ZERO);
    EXACT(CUDART_ZERO);
    EXACT(CUDART_ONE);
    EXACT(CUDART_SQRT_HALF);
    EXACT(CUDART_SQRT_HALF_HI);
    EXACT(CUDART_SQRT_HALF_LO);
    EXACT(CUDART_SQRT_TWO);
    EXACT(CUDART_THIRD);
    EXACT(CUDART_TWOTHIRD);
    EXACT(CUDART_PIO4);
    EXACT(CUDART_PIO4_HI);
    EXACT(CUDART_PIO4_LO);
    EXACT(CUDART_PIO2);
    EXACT(CUDART_PIO2_HI);
    EXACT(CUDART_PIO2_LO);
    EXACT(CUDART_PI);
    EXACT(CUDART_PI_HI);
    EXACT(CUDART_PI_LO);
    EXACT(CUDART_L2E);
    EXACT(CUDART_L2E_HI);
    EXACT(CUDART_L2E_LO);
    EXACT(CUDART_L2T);
    EXACT(CUDART_LG2);
    EXACT(CUDART_LG2_HI);
    EXACT(CUDART_LG2_LO);
    EXACT(CUDART_LGE);
    EXACT(CUDART_LGE_HI);
    EXACT(CUDART_LGE_LO);
    EXACT(CUDART_LN2);
    EXACT(CUDART_LN2_HI);
    EXACT(CUDART_LN2_LO);
    EXACT(CUDART_LNT);
    EXACT(CUDART_LNT_HI);
    EXACT(CUDART_LNT_LO);
    EXACT(CUDART_LNPI);
    EXACT(CUDART_SQRT_2PI);
    EXACT(CUDART_SQRT_2PI_HI);
    EXACT(CUDART_SQRT_2PI_LO);
    EXACT(CUDART_SQRT_PIO2);
    EXACT(CUDART_SQRT_PIO2_HI);
    EXACT(CUDART_SQRT_PIO2_LO);
    EXACT(CUDART_SQRT_2OPI);
    EXACT(CUDART_LN2_X_1024);
    EXACT(CUDART_LN2_X_1025);
    EXACT(CUDART_LN2_X_1075);
    EXACT(CUDART_LG2_X_1024);
    EXACT(CUDART_LG2_X_1075);
    EXACT(CUDART_3PIO4);
    EXACT(CUDART_2_OVER_PI);
    EXACT(CUDART_TWO_TO_M1022);
    EXACT(CUDART_TWO_TO_M54);
    EXACT(CUDART_TWO_TO_23);
    EXACT(CUDART_TWO_TO_52);
    EXACT(CUDART_TWO_TO_53);
    EXACT(CUDART_TWO_TO_54);
}
