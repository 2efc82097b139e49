// What a row's parameter list yields: each parameter's layout, and the typed launcher.
// It is included before the user's source, so that the source's macros cannot reach it.
#pragma once

#include <cudakernels/detail/macros.h>
#include <cudakernels/detail/rows.h>
#include <cudakernels/types.h>
#include <glue/anatomy.hpp>

#include <type_traits>

struct __half2;
struct __nv_bfloat162;

namespace cuk__glue {
namespace {

// A source may have defined `const` away, so what follows it uses these.
template <class T> using cuk__type = T;
template <class T> using cuk__const = const T;
using cuk__address = const void *;
using cuk__any_address = const volatile void *;

// The build replaces "CUK__FOUND_KERNEL_x" with the row's traits in decimal, if it has any.
[[maybe_unused]] constexpr unsigned cuk__traits(const char *found) {
    unsigned traits = 0;
    for (; *found >= '0' && *found <= '9'; found++)
        traits = traits * 10 + static_cast<unsigned>(*found - '0');
    return traits;
}

// Leaves nothing to compute at start-up. So it refuses a __managed__ variable, whose address would start the GPU.
template <auto Value> constexpr auto cuk__constant = Value;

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
#ifdef __NVCC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1215, 1444
#endif
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
CUK__MIRROR_WIDE_VECTORS(double)
CUK__MIRROR_WIDE_VECTORS(long)
CUK__MIRROR_WIDE_VECTORS(ulong)
CUK__MIRROR_WIDE_VECTORS(longlong)
CUK__MIRROR_WIDE_VECTORS(ulonglong)
#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif
#ifdef __NVCC__
#pragma nv_diagnostic pop
#endif

template <class T> constexpr bool is_mirrored = !std::is_same_v<T, typename from_c<T>::type>;
template <class T> constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T> || is_mirrored<T>;

// A pointer may point to void, or to a struct that the source never defines.
template <class T, class = void> constexpr uint16_t alignment_or_1 = 1;
template <> [[maybe_unused]] constexpr uint16_t alignment_or_1<void> = 1;
template <class T> constexpr uint16_t alignment_or_1<T, std::void_t<decltype(sizeof(T))>> = alignof(T);

template <class T> constexpr cuk_parameter_kind notation_of() {
    if constexpr (std::is_enum_v<T>)
        return notation_of<std::underlying_type_t<T>>();
    else if constexpr (std::is_pointer_v<T>)
        return CUK_PARAMETER_POINTER;
    else if constexpr (std::is_integral_v<T>)
        return std::is_signed_v<T> ? CUK_PARAMETER_SIGNED : CUK_PARAMETER_UNSIGNED;
    else
        return std::is_floating_point_v<T> ? CUK_PARAMETER_FLOATING : CUK_PARAMETER_OTHER;
}

template <class T> constexpr cuk__layout layout_of() {
    using Target = std::remove_all_extents_t<std::remove_pointer_t<T>>;
    using Bare = std::remove_cv_t<Target>;
    constexpr size_t size = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer
    if constexpr (!std::is_pointer_v<T> || std::is_function_v<Target>)
        return {size, alignof(T), 1, is_number<T> ? CUK__NUMBER : CUK__OPAQUE, notation_of<T>(), anatomy_of<T>};
    else if constexpr (std::is_void_v<Bare> || is_number<Bare>)
        return {size,
                alignof(T),
                alignment_or_1<Bare>,
                std::is_const_v<Target> ? CUK__READ_POINTER : CUK__WRITE_POINTER,
                CUK_PARAMETER_POINTER,
                anatomy_of<T>};
    else
        return {size, alignof(T), alignment_or_1<Bare>, CUK__DEEP_POINTER, CUK_PARAMETER_POINTER, anatomy_of<T>};
}

template <class Function> struct cuk__signature;

template <class... Parameters> struct cuk__signature<void(Parameters...)> {
    static constexpr bool cuk__plain = (std::is_trivially_copyable_v<typename from_c<Parameters>::type> && ...);
    static constexpr cuk__layout cuk__layouts[sizeof...(Parameters) + 1] = {layout_of<Parameters>()...};

    using cuk__launcher = cuk_status (*)(cuk_config, typename from_c<Parameters>::type...);

    template <const cuk_kernel *Id>
    static cuk_status cuk__launch(cuk_config config, typename from_c<Parameters>::type... arguments) {
        void *addresses[] = {const_cast<char *>(&reinterpret_cast<const volatile char &>(arguments))..., nullptr};
        return cuk_launch(Id, config, addresses);
    }
};

template <class T> struct cuk__variable {
    static constexpr cuk__layout cuk__layouts[1] = {
        {sizeof(T), alignof(T), 1, CUK__OPAQUE, CUK_PARAMETER_OTHER, anatomy_of<T>}};
    static constexpr bool cuk__read_only = std::is_const_v<T>;
};

} // namespace
} // namespace cuk__glue
