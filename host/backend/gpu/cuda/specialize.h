/* Compiling a version of a kernel: NVRTC compiles a function that returns the fixed values, and nvJitLink links that
   with the source's LTO IR, where the optimizer then finds constants. */
#ifndef CUK_CUDA_SPECIALIZE_H
#define CUK_CUDA_SPECIALIZE_H

#include "backend/backend.h"

/* A program starts without NVRTC and nvJitLink, and is built without their headers. Each function returns 0 on success.
 */
#define CUK__NVRTC_FUNCTIONS(X)                                                                                     \
    X(Version, (int *major, int *minor))                                                                            \
    X(CreateProgram, (void **program, const char *text, const char *name, int headers, const char *const *contents, \
                      const char *const *names))                                                                    \
    X(CompileProgram, (void *program, int count, const char *const *options))                                       \
    X(GetProgramLogSize, (void *program, size_t *bytes))                                                            \
    X(GetProgramLog, (void *program, char *log))                                                                    \
    X(GetLTOIRSize, (void *program, size_t *bytes))                                                                 \
    X(GetLTOIR, (void *program, char *code))                                                                        \
    X(DestroyProgram, (void **program))

#define CUK__LINKER_FUNCTIONS(X)                                                           \
    X(Create, (void **linker, uint32_t count, const char *const *options))                 \
    X(AddData, (void *linker, int kind, const void *data, size_t bytes, const char *name)) \
    X(Complete, (void *linker))                                                            \
    X(GetErrorLogSize, (void *linker, size_t *bytes))                                      \
    X(GetErrorLog, (void *linker, char *log))                                              \
    X(GetLinkedCubinSize, (void *linker, size_t *bytes))                                   \
    X(GetLinkedCubin, (void *linker, char *cubin))                                         \
    X(Destroy, (void **linker))

/* NVJITLINK_INPUT_LTOIR */
enum { CUK__LTO_IR = 3 };

#define CUK__MEMBER(name, parameters) int(*name) parameters;
typedef struct cuk__compilers {
    struct {
        CUK__NVRTC_FUNCTIONS(CUK__MEMBER)
    } nvrtc;
    struct {
        CUK__LINKER_FUNCTIONS(CUK__MEMBER)
    } linker;
} cuk__compilers;
#undef CUK__MEMBER

/* Those of the major release that built `row`. Loading a library again costs little, so nothing is kept. */
cuk_status cuk__load_compilers(const cuk__specialization *row, cuk__compilers *compilers);

/* The part of cuk__cuda_specialize that needs no device. `ptx_version` is the virtual architecture of the kernel as
   built, and `capability` the device's, both as 90 for 9.0. One thread at a time may call it, which CUK__LOCK_COMPILE
   sees to. The caller frees `*image`. */
cuk_status cuk__cuda_link(const cuk__specialization *row, const cuk__constants *constants, unsigned ptx_version,
                          unsigned capability, void **image, const char **entry);

#endif
