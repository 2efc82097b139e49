// Follows the kernel rows, and checks and expands the source's CUK_SPECIALIZE rows.

// tools/prepare/opening.c reads these words in the preprocessed source, and removes them.
#ifdef CUK__SPECIALIZING
#define CUK__FOR_THE_TOOL CUK__UNWRAP
#else
#define CUK__FOR_THE_TOOL CUK__NOTHING
#endif

#define CUK__DESCRIBE_KERNEL(id, kernel, list)            \
    struct cuk__row_of_##id {                             \
        static constexpr auto cuk__list = CUK__TEXT list; \
        using cuk__function = void list;                  \
    };                                                    \
    CUK__FOR_THE_TOOL(cuk__kernel_row id kernel list)
#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    CUK__IF(CUK__ASK(source, CUK__KNOWN), CUK__DESCRIBE_KERNEL, CUK__NOTHING)(id, kernel, list)
#define CUK__VARIABLE(...)
#include <cudakernels/detail/pass.h>

#if defined(CUK__SPECIALIZED) && !defined(__CUDA_ARCH__)
#define CUK__LINK_INPUTS(id) cuk__obstacle_##id, cuk__inputs_##id
#elif defined(CUK__HIP)
#define CUK__LINK_INPUTS(id) "", nullptr
#else
// tools/prepare/specialize.c knows by these words that a source needs it.
#define CUK__LINK_INPUTS(id) \
    "its source was compiled without cudakernels-prepare, the compiler launcher that embeds its LTO IR", nullptr
#endif

// A message and not a warning, which -Werror would turn into a reason to stop.
#if !defined(CUK__SPECIALIZED) && !defined(__CUDA_ARCH__) && !defined(CUK__HIP)
#define CUK__SAY_IF_UNPREPARED _Pragma("message(\"this CUK_SPECIALIZE row has no effect without a compiler launcher\")")
#else
#define CUK__SAY_IF_UNPREPARED
#endif

#ifdef __NVCC__
#define CUK__DEFINE_SPECIALIZED(id, parameters)                                                          \
    CUK__SAY_IF_UNPREPARED                                                                               \
    extern "C" CUK__HIDDEN cuk__glue::cuk__const<cuk__specialization> CUK__PRIVATE(specialized_##id) = { \
        parameters, __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10, CUK__LINK_INPUTS(id)};
#else
#define CUK__DEFINE_SPECIALIZED CUK__NOTHING
#endif

// These three work in the namespace of one row, where cuk__row describes its kernel.
#define CUK__POSITION(parameter) cuk__glue::cuk__position(cuk__row::cuk__list, #parameter)
#define CUK__OR_BIT(parameter) | cuk__glue::cuk__bit(CUK__POSITION(parameter))
#define CUK__CHECK_FIXED(parameter)                                                                                   \
    static_assert(!cuk__row::cuk__exists || CUK__POSITION(parameter) >= 0,                                            \
                  "CUK_SPECIALIZE names " #parameter ", but the kernel's row has no parameter of that name");         \
    static_assert(cuk__glue::cuk__can_fix(static_cast<cuk__row::cuk__function *>(nullptr), CUK__POSITION(parameter)), \
                  "CUK_SPECIALIZE cannot fix " #parameter ": it is not an integer, an enum, a bool or a "             \
                  "floating-point value");

#define CUK__SPECIALIZE_HERE(stem, name, id, names)                                                             \
    static_assert(CUK__COUNT(names) > 0, "the CUK_SPECIALIZE row of " name " names no parameter");              \
    struct cuk__row_of_##id;                                                                                    \
    namespace cuk__specializes_##id {                                                                           \
        using cuk__row = cuk__glue::cuk__described<cuk__row_of_##id>;                                           \
        static_assert(cuk__row::cuk__exists,                                                                    \
                      "CUK_SPECIALIZE names " name ", but no kernel row of the source " stem " has that name"); \
        CUK__EACH(CUK__CHECK_FIXED, names)                                                                      \
        [[maybe_unused]] constexpr uint64_t cuk__parameters = 0 CUK__EACH(CUK__OR_BIT, names);                  \
    }                                                                                                           \
    CUK__DEFINE_SPECIALIZED(id, cuk__specializes_##id::cuk__parameters)                                         \
    CUK__FOR_THE_TOOL(cuk__specialize_row id names(__device__))

#define CUK__KERNEL(...)
#define CUK__VARIABLE(...)
#define CUK__SPECIALIZE(source, stem, name, id, names) \
    CUK__IF(CUK__ASK(source, CUK__KNOWN), CUK__SPECIALIZE_HERE, CUK__NOTHING)(stem, name, id, names)
#include <cudakernels/detail/pass.h>
