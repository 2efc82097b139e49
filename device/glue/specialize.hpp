// What CUK_SPECIALIZE rows need. It is included before the user's source, so that the source's macros cannot reach it.
#pragma once

#include <cudakernels/detail/specialization.h>
#include <glue/signature.hpp>

// tools/prepare/specialize.c writes this file.
#if defined(CUK__SPECIALIZED) && !defined(__CUDA_ARCH__)
#include <cuk__specialized.h>
#endif

#ifdef CUK__SPECIALIZING
// Returns the fixed value of a parameter, or else `bits`. The runtime defines it for each version.
extern "C" __device__ unsigned long long cuk__argument(unsigned position, unsigned long long bits);
#endif

namespace cuk__glue {

template <class T>
constexpr bool is_fixable = alignof(T) <= sizeof(uint64_t) &&
                            (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, __half> ||
                             std::is_same_v<T, __nv_bfloat16>);

// A position of -1 has been reported already.
template <class... Parameters> constexpr bool cuk__can_fix(void (*)(Parameters...), int position) {
    const bool answers[] = {true, is_fixable<Parameters>...};
    return answers[position + 1];
}

constexpr bool is_word_part(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80);
}

// Whether `text` starts with `name`, and then the parameter or its array's name ends.
constexpr bool declares(const char *text, const char *name) {
    for (; *name; text++, name++)
        if (*text != *name)
            return false;
    text += *text == ' ';
    return !*text || *text == ',' || *text == '[';
}

// cuk__position("int n, int count", "count") is 1. A name that is not there gives -1.
constexpr int cuk__position(const char *list, const char *name) {
    int position = 0, depth = 0;
    char before = ','; // the last character that is not a space
    for (const char *at = list; *at; at++) {
        if (!depth && before != ',' && !is_word_part(at[-1]) && declares(at, name))
            return position;
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        position += !depth && *at == ',';
        before = *at == ' ' ? before : *at;
    }
    return -1;
}

constexpr uint64_t cuk__bit(int position) {
    return position < 0 ? 0 : uint64_t{1} << position;
}

// expand_specialized.hpp defines a struct for each kernel row. A row that only names one leaves it incomplete.
template <class Row, class = void> struct cuk__described {
    static constexpr bool cuk__exists = false;
    static constexpr const char *cuk__list = "";
    using cuk__function = void();
};
template <class Row> struct cuk__described<Row, std::void_t<decltype(sizeof(Row))>> : Row {
    static constexpr bool cuk__exists = true;
};

#ifdef CUK__SPECIALIZING
// tools/prepare/opening.c calls it at the top of a kernel. Another instance of a template may have any type here.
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

} // namespace cuk__glue

// For a kernel that has no CUK_SPECIALIZE row.
[[maybe_unused]] static constexpr const cuk__specialization *cuk__specialization_of(const void *) {
    return nullptr;
}
