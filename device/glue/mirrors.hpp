// The structs through which C passes CUDA's vectors and halves.
#pragma once

#include <cudakernels/launch.h>
#include <cudakernels/types.h>

#include <type_traits>

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace cuk__glue {
namespace {

// The type that C passes. C++ may pass CUDA's classes in other registers than C does the structs that mirror them.
template <class T> struct from_c { using type = T; };

// CUK__MIRROR(float4, float4) -> from_c<float4>::type is cuk_float4
#define CUK__MIRROR(name, mirror) \
    template <> struct from_c<name> { using type = cuk_##mirror; };
#define CUK__MIRROR_VECTORS(name) \
    CUK__MIRROR(name##1, name##1) \
    CUK__MIRROR(name##2, name##2) CUK__MIRROR(name##3, name##3) CUK__MIRROR(name##4, name##4)
#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ < 13 || defined(__HIP__)
#define CUK__MIRROR_WIDE_VECTORS(name) CUK__MIRROR_VECTORS(name)
#else
#define CUK__MIRROR_WIDE_VECTORS(name) \
    CUK__MIRROR_VECTORS(name) CUK__MIRROR(name##4_16a, name##4) CUK__MIRROR(name##4_32a, name##4_32a)
#endif

CUK__MIRROR(dim3, dim3)
CUK__MIRROR(__half, half)
CUK__MIRROR(__half2, half2)
CUK__MIRROR(__nv_bfloat16, bfloat16)
CUK__MIRROR(__nv_bfloat162, bfloat162)
CUK__MIRROR_VECTORS(char)
CUK__MIRROR_VECTORS(uchar)
CUK__MIRROR_VECTORS(short)
CUK__MIRROR_VECTORS(ushort)
CUK__MIRROR_VECTORS(int)
CUK__MIRROR_VECTORS(uint)
CUK__MIRROR_VECTORS(float)

// CUDA 13 deprecates double4 and its like, which is a warning for the source's own uses alone.
#ifdef __NV_SILENCE_DEPRECATION_BEGIN
__NV_SILENCE_DEPRECATION_BEGIN
#endif
CUK__MIRROR_WIDE_VECTORS(double)
CUK__MIRROR_WIDE_VECTORS(long)
CUK__MIRROR_WIDE_VECTORS(ulong)
CUK__MIRROR_WIDE_VECTORS(longlong)
CUK__MIRROR_WIDE_VECTORS(ulonglong)
#ifdef __NV_SILENCE_DEPRECATION_END
__NV_SILENCE_DEPRECATION_END
#endif

template <class T> constexpr bool is_mirrored = !std::is_same_v<T, typename from_c<T>::type>;
template <class T> constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T> || is_mirrored<T>;

} // namespace
} // namespace cuk__glue
