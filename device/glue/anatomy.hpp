// The source's own view of a row's types, down to the members of its structs. C++ cannot list a struct's members, so
// this asks for each of the names that C gives them, which the build has put in the file CUK__MEMBER_NAMES.
#pragma once

#include <cudakernels/detail/rows.h>

#include <type_traits>

struct __half;
struct __nv_bfloat16;

namespace cuk__glue {
namespace {

template <class T> constexpr uint32_t nature_of() {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, char>)
        return CUK__INTEGER;
    else if constexpr (std::is_integral_v<T>)
        return std::is_signed_v<T> ? CUK__SIGNED : CUK__UNSIGNED;
    else if constexpr (std::is_floating_point_v<T>)
        return std::is_same_v<T, long double> ? CUK__LONG_DOUBLE : CUK__FLOATING;
    else if constexpr (std::is_same_v<T, __half> || std::is_same_v<T, cuk_half>)
        return CUK__HALF;
    else if constexpr (std::is_same_v<T, __nv_bfloat16> || std::is_same_v<T, cuk_bfloat16>)
        return CUK__BFLOAT16;
    else if constexpr (std::is_pointer_v<T> || std::is_array_v<T>)
        return std::is_array_v<T> ? CUK__ARRAY : CUK__POINTER;
    else
        return std::is_class_v<T> || std::is_union_v<T> ? CUK__STRUCT : CUK__OTHER;
}

// Not decltype(sizeof(T)), which nvcc hands to the host's compiler as size_t.
template <class T, class = void> constexpr bool is_complete = false;
template <class T> // NOLINTNEXTLINE(bugprone-sizeof-expression)
constexpr bool is_complete<T, std::enable_if_t<std::is_object_v<T> && sizeof(T) != 0>> = true;

template <class T, bool InStruct> struct anatomy;

template <class T, bool InStruct = false>
constexpr const cuk__anatomy *anatomy_of = &anatomy<std::remove_cv_t<T>, InStruct>::value;

// A bit-field, a static member and a private one all count as absent.
// Microsoft's offsetof is a reinterpret_cast, which is no constant expression.
#define CUK__MEMBER_NAME(name)                                                                                  \
    template <class cuk__T, class = std::enable_if_t<std::is_member_object_pointer_v<decltype(&cuk__T::name)>>> \
    constexpr cuk__member cuk__member_##name(int) {                                                             \
        return {#name, __builtin_offsetof(cuk__T, name), anatomy_of<decltype(cuk__T::name), true>};             \
    }                                                                                                           \
    template <class cuk__T> constexpr cuk__member cuk__member_##name(long) {                                    \
        return {};                                                                                              \
    }
#ifdef CUK__MEMBER_NAMES
#include CUK__MEMBER_NAMES
#endif
#undef CUK__MEMBER_NAME

template <class T> struct members {
    static constexpr cuk__member list[] = {
#define CUK__MEMBER_NAME(name) cuk__member_##name<T>(0),
#ifdef CUK__MEMBER_NAMES
#include CUK__MEMBER_NAMES
#endif
#undef CUK__MEMBER_NAME
        {}};
};

// A pointer within a struct is followed only to a number, since structs may point to each other without end.
template <class T, bool InStruct> constexpr const cuk__anatomy *element_of() {
    using Target =
        std::remove_cv_t<std::conditional_t<std::is_array_v<T>, std::remove_extent_t<T>, std::remove_pointer_t<T>>>;
    if constexpr (std::is_array_v<T> || (std::is_pointer_v<T> && (!InStruct || nature_of<Target>() != CUK__STRUCT)))
        return anatomy_of<Target, InStruct>;
    else
        return nullptr;
}

template <class T, bool InStruct> constexpr cuk__anatomy describe() {
    if constexpr (!is_complete<T>) {
        return {};
    } else {
        constexpr size_t size = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer
        if constexpr (nature_of<T>() == CUK__STRUCT && std::is_standard_layout_v<T>)
            return {size,    alignof(T),       CUK__STRUCT,
                    nullptr, members<T>::list, std::extent_v<decltype(members<T>::list)>};
        else
            return {size, alignof(T), nature_of<T>(), element_of<T, InStruct>(), nullptr, 0};
    }
}

template <class T, bool InStruct> struct anatomy { static constexpr cuk__anatomy value = describe<T, InStruct>(); };

} // namespace
} // namespace cuk__glue
