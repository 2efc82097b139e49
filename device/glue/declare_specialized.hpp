// A pass ahead of the kernel rows, so that each can point to its CUK_SPECIALIZE row wherever that stands in the table.
// Only nvcc's objects have the data. Other compilers just check the row, in expand_specialized.hpp.
#ifdef __NVCC__
#define CUK__DECLARE_SPECIALIZED(id)                                                                                 \
    extern "C" CUK__HIDDEN cuk__glue::cuk__const<cuk__specialization> CUK__PRIVATE(specialized_##id);                \
    static constexpr cuk__glue::cuk__const<cuk__specialization> *cuk__specialization_of(struct cuk__row_of_##id *) { \
        return &CUK__PRIVATE(specialized_##id);                                                                      \
    }
#define CUK__SPECIALIZATION_OF(id) cuk__specialization_of(static_cast<struct cuk__row_of_##id *>(nullptr))

#define CUK__KERNEL(...)
#define CUK__VARIABLE(...)
#define CUK__SPECIALIZE(source, stem, name, id, names) \
    CUK__IF(CUK__ASK(source, CUK__KNOWN), CUK__DECLARE_SPECIALIZED, CUK__NOTHING)(id)
#include <cudakernels/detail/pass.h>
#else
#define CUK__SPECIALIZATION_OF(id) nullptr
#endif
