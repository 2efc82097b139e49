// What CUK_SPECIALIZE rows need. It is included before the user's source, so that the source's macros cannot reach it.
#pragma once

#include <cudakernels/detail/specialization.h>
#include <glue/signature.hpp>

#ifdef CUK__SPECIALIZING
// Returns the fixed value of a parameter, or else `bits`. The runtime defines it for each version.
extern "C" __device__ unsigned long long cuk__argument(unsigned position, unsigned long long bits);
#endif

namespace cuk__glue {

template <class T>
constexpr bool is_fixable = alignof(T) <= sizeof(uint64_t) &&
                            (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, __half> ||
                             std::is_same_v<T, __nv_bfloat16>);

template <class... Parameters> constexpr bool cuk__can_fix(void (*)(Parameters...), int position) {
    const bool answers[] = {is_fixable<Parameters>...};
    return answers[position];
}

// The words of the formulas that tools/gpu/specialize_conditions.c writes. A number is a call, so that no compiler
// warns of a constant result.
inline uint64_t number(uint64_t value) {
    return value;
}
inline uint64_t least(uint64_t a, uint64_t b, bool is_signed) {
    return (is_signed ? int64_t(a) < int64_t(b) : a < b) ? a : b;
}
inline uint64_t shift_right(uint64_t a, uint64_t b, bool is_signed) {
    return is_signed ? uint64_t(int64_t(a) >> (b & 63)) : a >> (b & 63);
}
// The divisors 0 and -1 fail a condition of their own, and must not trap here.
inline uint64_t divide(uint64_t a, uint64_t b, bool is_signed) {
    return b == 0 || (is_signed && b == UINT64_MAX) ? 0 - a : is_signed ? uint64_t(int64_t(a) / int64_t(b)) : a / b;
}
template <class Condition> bool holds(Condition with_unknowns) {
    return with_unknowns(false) || with_unknowns(true);
}

#ifdef CUK__SPECIALIZING
// tools/gpu/specialize_source.c calls it at the top of a kernel. Another instance of a template may have any type here.
template <class T> __device__ __forceinline__ T cuk__pick(unsigned position, T given) {
    if constexpr (is_fixable<T>) {
        unsigned long long bits = 0;
        memcpy(&bits, static_cast<void *>(&given), sizeof given);
        bits = cuk__argument(position, bits);
        memcpy(static_cast<void *>(&given), &bits, sizeof given);
    }
    return given;
}
#endif

// For a CUK_SPECIALIZE row, the build writes `#define CUK__FIXED_KERNEL_x ~, CUK__SPECIALIZATION(KERNEL_x, bits)` ahead
// of the source's rows, and a CUK__CHECK_FIXED for each parameter after them. Only nvcc's objects have the data.
#ifdef CUK__SPECIALIZING
#define CUK__SPECIALIZATION(id, parameters) CUK__POINT_TO // of expand.hpp
#elif !defined(__NVCC__)
#define CUK__SPECIALIZATION(id, parameters) nullptr
#elif defined(CUK__SPECIALIZED) && !defined(__CUDA_ARCH__)
#include <cuk__specialized.h> // tools/gpu/specialize.c writes it
#define CUK__SPECIALIZATION(id, parameters) &cuk__glue::cuk__specialized_##id
#else
template <uint64_t Parameters>
static constexpr cuk__specialization cuk__unprepared = {
    Parameters, 0, "its source was compiled without the compiler launcher that embeds its LTO IR", nullptr, nullptr};
#define CUK__SPECIALIZATION(id, parameters) &cuk__glue::cuk__unprepared<parameters>
#endif

} // namespace cuk__glue

// A message and not a warning, which -Werror would turn into a reason to stop.
#if defined(__NVCC__) && !defined(CUK__SPECIALIZED) && !defined(__CUDA_ARCH__) && !defined(CUK__HIP)
#define CUK__SAY_IF_UNPREPARED _Pragma("message(\"this CUK_SPECIALIZE row has no effect without a compiler launcher\")")
#else
#define CUK__SAY_IF_UNPREPARED
#endif
