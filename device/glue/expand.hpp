// Follows a source, and expands the rows that carry its stem. Each static_cast is the check of a row against its kernel
// or variable: it also resolves overloads, deduces templates and reaches static definitions.

// The source is over, so its macros need not stand for these words any longer. The build does the same for the names
// in its rows. Types keep their meaning, since a row must see them as its kernel did.
#undef auto
#undef class
#undef constexpr
#undef decltype
#undef enum
#undef extern
#undef false
#undef inline
#undef namespace
#undef nullptr
#undef return
#undef sizeof
#undef static
#undef static_assert
#undef static_cast
#undef template
#undef using
#undef dllexport
#undef is_void_v
#undef maybe_unused
#undef std
#undef visibility

// HIP's compiler would copy a constant to the GPU, where the host functions that it points to do not exist.
#ifdef __HIP_DEVICE_COMPILE__
#define CUK__HOST_CONSTANT(...) __VA_ARGS__
#else
#define CUK__HOST_CONSTANT(...) extern cuk__glue::cuk__const<__VA_ARGS__>
#endif

// A host function has the type of a kernel, and a host variable that of the GPU's. nvcc tells them apart by how they
// may be used, in functions that nothing calls.
#ifdef __NVCC__
#pragma nv_diag_error 20096
#define CUK__REQUIRE_GLOBAL(id, kernel, list)                                              \
    template <cuk__glue::cuk__type<void list> *cuk__function, class... cuk__Parameters>    \
    static inline auto cuk__needs_global_##id(void (*)(cuk__Parameters...),                \
                                              [[maybe_unused]] void *cuk__any = nullptr) { \
        cuk__function<<<1, 1>>>(*static_cast<cuk__Parameters *>(cuk__any)...);             \
    }                                                                                      \
    static_assert(std::is_void_v<decltype(cuk__needs_global_##id<CUK__UNWRAP kernel>((void(*) list) nullptr))>);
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

#define CUK__KERNEL_HERE(name, id, launcher, kernel, list)                                                      \
    static_assert(cuk__glue::cuk__signature<void list>::cuk__plain,                                             \
                  "the row " name " passes by value a type that is not trivially copyable, which C cannot do"); \
    CUK__DEFINE_ENTRY(id, list, static_cast<void(*) list>(CUK__UNWRAP kernel))                                  \
    extern "C" {                                                                                                \
    CUK__HIDDEN CUK__HOST_CONSTANT(cuk__code)                                                                   \
        CUK__CODE_NAME(id) = {CUK__ENTRY(id, static_cast<void(*) list>(CUK__UNWRAP kernel)),                    \
                              CUK__MODULE,                                                                      \
                              cuk__glue::cuk__signature<void list>::cuk__layouts,                               \
                              CUK__TEXT list,                                                                   \
                              false,                                                                            \
                              cuk__glue::cuk__constant<cuk__glue::cuk__traits(CUK__TEXT(CUK__FOUND_##id))>,     \
                              CUK__SPECIALIZATION_OF(id)};                                                      \
    CUK__IF(CUK__DEFINES_LAUNCHERS, CUK__LAUNCHER, CUK__NOTHING)(id, launcher, list)                            \
    }                                                                                                           \
    CUK__REQUIRE_GLOBAL(id, kernel, list)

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

#include <glue/declare_specialized.hpp>

#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    CUK__IF(CUK__ASK(source, CUK__KNOWN), CUK__KERNEL_HERE, CUK__NOTHING)(name, id, launcher, kernel, list)
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__IF(CUK__ASK(source, CUK__KNOWN), CUK__VARIABLE_HERE, CUK__NOTHING)(id, variable, __VA_ARGS__)

#include <cudakernels/detail/pass.h>

#include <glue/expand_specialized.hpp>
