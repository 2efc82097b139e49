// Expands the rows that carry the source's stem. Each static_cast is the check of a row against its kernel or variable:
// it also resolves overloads, deduces templates and reaches static definitions.

#define CUK__KERNEL_OF(id, kernel) static_cast<cuk__pointer_##id>(CUK__UNWRAP kernel)

// The build defines CUK__TRAITS_KERNEL_x for a kernel whose traits are not the usual ones.
#ifndef CUK__USUAL_TRAITS
#define CUK__USUAL_TRAITS 0
#endif
#define CUK__TRAITS_OF(id) CUK__SECOND(CUK__PASTE(CUK__FOUND_, CUK__TRAITS_##id), CUK__USUAL_TRAITS, ~)
#define CUK__FOUND_0 ~, 0
#define CUK__FOUND_1 ~, 1

// HIP's compiler would copy a constant to the GPU, where the host functions that it points to do not exist.
#ifdef __HIP_DEVICE_COMPILE__
#define CUK__HOST_CONSTANT(...) __VA_ARGS__
#else
#define CUK__HOST_CONSTANT(...) extern cuk__glue::cuk__const<__VA_ARGS__>
#endif

// A host function has the type of a kernel, and a host variable that of the GPU's. nvcc tells them apart by how they
// may be used, in functions that nothing calls.
#if defined(__NVCC__) && !defined(CUK_CPU)
#pragma nv_diag_error 20096
#define CUK__REQUIRE_GLOBAL(id, kernel)                                                                 \
    template <cuk__pointer_##id cuk__function, class... cuk__Parameters>                                \
    static inline auto cuk__needs_global_##id(void (*)(cuk__Parameters...),                             \
                                              [[maybe_unused]] void *cuk__any = nullptr) {              \
        cuk__function<<<1, 1>>>(*static_cast<std::remove_reference_t<cuk__Parameters> *>(cuk__any)...); \
    }                                                                                                   \
    using cuk__is_global_##id = decltype(cuk__needs_global_##id<CUK__UNWRAP kernel>(cuk__pointer_##id()));
#define CUK__REQUIRE_DEVICE(id, variable)                                                            \
    [[maybe_unused]] static inline __device__ cuk__glue::cuk__any_address cuk__needs_device_##id() { \
        return &CUK__UNWRAP variable;                                                                \
    }
#else
#define CUK__REQUIRE_GLOBAL CUK__NOTHING
#define CUK__REQUIRE_DEVICE CUK__NOTHING
#endif

// Of a source's builds, the one that keeps its host functions also defines its launchers.
#define CUK__LAUNCHER(id, launcher, list)                                                                              \
    extern CUK__VISIBILITY cuk__glue::cuk__const<cuk_kernel> CUK__OWN(id)[1];                                          \
    CUK__VISIBILITY CUK__HOST_CONSTANT(cuk__glue::cuk__signature<void list>::cuk__launcher) CUK__QUALIFIED(launcher) = \
        &cuk__glue::cuk__signature<void list>::cuk__launch<CUK__OWN(id)>;

// nvcc's pass for the device only has to instantiate the kernel, and the rest would take it longer than that.
#if defined(__CUDA_ARCH__) && defined(__NVCC__) && !defined(CUK_CPU)
#define CUK__DESCRIBE(name, id, launcher, kernel, list) \
    [[maybe_unused]] static auto cuk__instance_##id = CUK__KERNEL_OF(id, kernel);
#else
#define CUK__DESCRIBE(name, id, launcher, kernel, list)                                                         \
    static_assert(cuk__glue::cuk__signature<void list>::cuk__plain,                                             \
                  "the row " name " passes by value a type that is not trivially copyable, which C cannot do"); \
    CUK__DEFINE_ENTRY(id, kernel, CUK__KERNEL_OF(id, kernel))                                                   \
    extern "C" {                                                                                                \
    CUK__HIDDEN CUK__HOST_CONSTANT(cuk__code)                                                                   \
        CUK__CODE_NAME(id) = {CUK__ENTRY(id, CUK__KERNEL_OF(id, kernel)),                                       \
                              CUK__MODULE,                                                                      \
                              cuk__glue::cuk__signature<void list>::cuk__layouts,                               \
                              CUK__TEXT list,                                                                   \
                              false,                                                                            \
                              CUK__TRAITS_OF(id),                                                               \
                              CUK__SECOND(CUK__FIXED_##id, nullptr, ~)};                                        \
    CUK__IF(CUK__DEFINES_LAUNCHERS, CUK__LAUNCHER, CUK__NOTHING)(id, launcher, list)                            \
    }                                                                                                           \
    CUK__REQUIRE_GLOBAL(id, kernel)
#endif

#define CUK__KERNEL_HERE(name, id, launcher, kernel, list)                                       \
    using cuk__pointer_##id = decltype(cuk__glue::cuk__match<void list>(CUK__UNWRAP kernel, 0)); \
    using cuk__type_##id = void list;                                                            \
    CUK__DESCRIBE(name, id, launcher, kernel, list)

#define CUK__VARIABLE_HERE(id, variable, ...)                                                                  \
    extern "C" {                                                                                               \
    CUK__HIDDEN CUK__HOST_CONSTANT(cuk__code) CUK__CODE_NAME(id) = {                                           \
        (cuk__glue::cuk__address)                                                                              \
            cuk__glue::cuk__constant<static_cast<cuk__glue::cuk__type<__VA_ARGS__> *>(&CUK__UNWRAP variable)>, \
        CUK__MODULE,                                                                                           \
        cuk__glue::cuk__variable<__VA_ARGS__>::cuk__layouts,                                                   \
        #__VA_ARGS__,                                                                                          \
        cuk__glue::cuk__variable<__VA_ARGS__>::cuk__read_only,                                                 \
        0,                                                                                                     \
        nullptr};                                                                                              \
    }                                                                                                          \
    CUK__REQUIRE_DEVICE(id, variable)

#define CUK__CHECK_FIXED(id, position, name)                                                 \
    CUK__SAY_IF_UNPREPARED                                                                   \
    static_assert(cuk__glue::cuk__can_fix(static_cast<cuk__type_##id *>(nullptr), position), \
                  "CUK_SPECIALIZE cannot fix " name                                          \
                  ": it is not an integer, an enum, a bool or a floating-point value");

#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    CUK__IF_OWN(source, CUK__KERNEL_HERE)(name, id, launcher, kernel, list)
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__IF_OWN(source, CUK__VARIABLE_HERE)(id, variable, __VA_ARGS__)

#include <cudakernels/detail/pass.h>
#undef CUK__CHECK_FIXED
