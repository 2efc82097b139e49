// CUDA's vector types for a host compiler, with the sizes, alignments and struct tags that nvcc gives them.
// Valid C as well, since a header of parameter types may include it. The guard is the toolkit's, to keep its own out.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#ifdef __cplusplus
#define CUK__ALIGNAS(bytes) alignas(bytes)
#elif defined(__GNUC__)
#define CUK__ALIGNAS(bytes) __attribute__((__aligned__(bytes))) // C99 has no _Alignas
#else
#define CUK__ALIGNAS(bytes) _Alignas(bytes)
#endif

#define CUK__VECTOR4(name, T, alignment) \
    typedef struct name {                \
        CUK__ALIGNAS(alignment) T x;     \
        T y, z, w;                       \
    } name

// CUK__FAMILY(int, int) declares int1 to int4.
#define CUK__FAMILY(stem, T)             \
    typedef struct stem##1 {             \
        T x;                             \
    }                                    \
    stem##1;                             \
    typedef struct stem##2 {             \
        CUK__ALIGNAS(2 * sizeof(T)) T x; \
        T y;                             \
    }                                    \
    stem##2;                             \
    typedef struct stem##3 {             \
        T x, y, z;                       \
    }                                    \
    stem##3;                             \
    CUK__VECTOR4(stem##4, T, (sizeof(T) < 4 ? 4 * sizeof(T) : 16));

// Also CUDA 13's forms that name their alignment, such as double4_32a.
#define CUK__WIDE_FAMILY(stem, T)     \
    CUK__FAMILY(stem, T)              \
    CUK__VECTOR4(stem##4_16a, T, 16); \
    CUK__VECTOR4(stem##4_32a, T, 32);

// vector_functions.h reads this list too.
#define CUK__FAMILIES(X, WIDE)          \
    X(char, signed char)                \
    X(uchar, unsigned char)             \
    X(short, short)                     \
    X(ushort, unsigned short)           \
    X(int, int)                         \
    X(uint, unsigned)                   \
    X(float, float)                     \
    WIDE(long, long)                    \
    WIDE(ulong, unsigned long)          \
    WIDE(longlong, long long)           \
    WIDE(ulonglong, unsigned long long) \
    WIDE(double, double)
CUK__FAMILIES(CUK__FAMILY, CUK__WIDE_FAMILY)

#undef CUK__WIDE_FAMILY
#undef CUK__FAMILY
#undef CUK__VECTOR4
#undef CUK__ALIGNAS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const {
        return {x, y, z};
    }
#endif
} dim3;

#endif
