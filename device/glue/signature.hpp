// What a row's parameter list yields: each parameter's layout, and the typed launcher.
// It is included before the user's source, so that the source's macros cannot reach it.
#pragma once

#include <cudakernels/detail/macros.h>
#include <cudakernels/detail/rows.h>
#include <cudakernels/types.h>

#include <type_traits>

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace cuk__glue {
namespace {

template <class T> using cuk__type = T;

// The type that C passes. CUDA's half types are classes, which C++ may pass in another way than C does a struct.
template <class T> struct from_c { using type = T; };
template <> struct from_c<__half> { using type = cuk_half; };
template <> struct from_c<__half2> { using type = cuk_half2; };
template <> struct from_c<__nv_bfloat16> { using type = cuk_bfloat16; };
template <> struct from_c<__nv_bfloat162> { using type = cuk_bfloat162; };

template <class T, class... List> constexpr bool is_one_of = (std::is_same_v<T, List> || ...);

template <class T> constexpr bool is_vector = is_one_of<T, dim3, __half, __half2, __nv_bfloat16, __nv_bfloat162>;
#define CUK__VECTOR(name)                                                                                   \
    template <> [[maybe_unused]] constexpr bool is_vector<name> = true;
#define CUK__NARROW_VECTORS(name) CUK__VECTOR(name##1) CUK__VECTOR(name##2) CUK__VECTOR(name##3)
#define CUK__FULL_VECTORS(name) CUK__NARROW_VECTORS(name) CUK__VECTOR(name##4)
// CUDA 13 deprecates double4 and its like, which is a warning for the user's uses alone.
#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ < 13 || defined(__HIP__)
#define CUK__LONG_VECTORS(name) CUK__FULL_VECTORS(name)
#else
#define CUK__LONG_VECTORS(name)                                                    \
    CUK__NARROW_VECTORS(name)                                                      \
    CUK__VECTOR(struct ::name##4) CUK__VECTOR(name##4_16a) CUK__VECTOR(name##4_32a)
#endif
CUK__FULL_VECTORS(char)
CUK__FULL_VECTORS(uchar)
CUK__FULL_VECTORS(short)
CUK__FULL_VECTORS(ushort)
CUK__FULL_VECTORS(int)
CUK__FULL_VECTORS(uint)
CUK__FULL_VECTORS(float)
CUK__LONG_VECTORS(double)
CUK__LONG_VECTORS(long)
CUK__LONG_VECTORS(ulong)
CUK__LONG_VECTORS(longlong)
CUK__LONG_VECTORS(ulonglong)

template <class T> constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T> || is_vector<T>;

// A pointer may point to void, or to a struct that the source never defines.
template <class T, class = void> constexpr uint16_t alignment_or_1 = 1;
template <class T> constexpr uint16_t alignment_or_1<T, std::void_t<decltype(sizeof(T))>> = alignof(T);

template <class T> constexpr cuk__layout layout_of() {
    using Target = std::remove_all_extents_t<std::remove_pointer_t<T>>;
    using Bare = std::remove_cv_t<Target>;
    if constexpr (!std::is_pointer_v<T> || std::is_function_v<Target>)
        return {sizeof(T), alignof(T), 1, is_number<T> ? CUK__NUMBER : CUK__OPAQUE};
    else if constexpr (std::is_void_v<Bare> || is_number<Bare>)
        return {sizeof(T), alignof(T), alignment_or_1<Bare>,
                std::is_const_v<Target> ? CUK__READ_POINTER : CUK__WRITE_POINTER};
    else
        return {sizeof(T), alignof(T), alignment_or_1<Bare>, CUK__DEEP_POINTER};
}

template <class Function> struct cuk__signature;

template <class... Parameters> struct cuk__signature<void(Parameters...)> {
    static constexpr bool cuk__plain = (std::is_trivially_copyable_v<typename from_c<Parameters>::type> && ...);
    static constexpr cuk__layout cuk__layouts[sizeof...(Parameters) + 1] = {layout_of<Parameters>()...};

    using cuk__launcher = cuk_status (*)(cuk_config, typename from_c<Parameters>::type...);

    template <const cuk_kernel *Id>
    static cuk_status cuk__launch(cuk_config config, typename from_c<Parameters>::type... arguments) {
        void *addresses[] = {const_cast<char *>(&reinterpret_cast<const char &>(arguments))..., nullptr};
        return cuk_launch(Id, config, addresses);
    }
};

template <class T> struct cuk__variable {
    static constexpr cuk__layout cuk__layouts[1] = {{sizeof(T), alignof(T), 1, CUK__OPAQUE}};
    static constexpr bool cuk__read_only = std::is_const_v<T>;
};

} // namespace
} // namespace cuk__glue
