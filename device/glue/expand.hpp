// Follows a source.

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
#undef nullptr
#undef return
#undef static
#undef static_assert
#undef static_cast
#undef template
#undef using
#undef dllexport
#undef remove_reference_t
#undef maybe_unused
#undef std
#undef visibility

struct cuk__source_ends;

#ifdef CUK__SPECIALIZING
// Each kernel to specialize gets a pointer, whose value in the PTX tells its symbol.
#define CUK__POINT_TO(id, kernel, list)                                                                           \
    extern "C" {                                                                                                  \
    __device__ cuk__glue::cuk__address cuk__points_to_##id =                                                      \
        (cuk__glue::cuk__address) static_cast<decltype(cuk__glue::cuk__match<void list>(CUK__UNWRAP kernel, 0))>( \
            CUK__UNWRAP kernel);                                                                                  \
    }
#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    CUK__SECOND(CUK__FIXED_##id, CUK__NOTHING, ~)(id, kernel, list)
#define CUK__VARIABLE CUK__NOTHING
#include <cudakernels/detail/pass.h>
#elif !defined(CUK__READ_BY_TOOL)
#include <glue/rows.hpp>
#endif

// The build tool reads the rows of the preprocessed source.
#if defined(CUK__READ_BY_TOOL) || defined(CUK__SOURCE_PASS)
#include <cudakernels/detail/mark_rows.h>
#endif
