// The rows of a source that could not be built for the CPU. CUK__UNBUILT is the reason, which a launch gives.
#include <cudakernels/detail/macros.h>
#include <cudakernels/detail/rows.h>

#define CUK__REFUSAL(id)                                                                                      \
    extern "C" CUK__HIDDEN const cuk__code CUK__PRIVATE(cpu_##id) = {nullptr, nullptr, nullptr, CUK__UNBUILT, \
                                                                     false,   0,       nullptr};
#define CUK__KERNEL(source, stem, name, id, ...) CUK__IF_OWN(source, CUK__REFUSAL)(id)
#define CUK__VARIABLE CUK__KERNEL

#include <cudakernels/detail/pass.h>
