#include "backend/gpu/cuda/specialize.h"

#include "backend/gpu/gpu.h"
#include "os/library.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 64, OPTION_BYTES = 48, CASE_BYTES = 64 };

#ifdef _WIN32
#define NVRTC_FILE "nvrtc64_%u0_0.dll"
#define BUILTINS_FILE "nvrtc-builtins64_%d%d.dll"
#define LINKER_FILE "nvJitLink_%u0_0.dll"
#define SEARCH_PATH "PATH"
#define KEEP_STACK_LIMIT "-w" /* there is no such option, so this stands in */
#else
#define NVRTC_FILE "libnvrtc.so.%u"
#define BUILTINS_FILE "libnvrtc-builtins.so.%d.%d"
#define LINKER_FILE "libnvJitLink.so.%u"
#define SEARCH_PATH "LD_LIBRARY_PATH"
#define KEEP_STACK_LIMIT "-modify-stack-limit=false" /* or NVRTC raises the whole process's limit */
#endif

/* The time to compile grows with the square of an unrolled loop's size. `#pragma unroll` over a constant may make this
   many instructions of a loop, which takes a second or two. A longer loop is unrolled in part. */
#define UNROLL_LIMIT "-Xnvvm=-pragma-unroll-threshold=4096"

typedef struct job {
    cuk__compilers with;
    const cuk__specialization *row;
    const cuk__constants *constants;
    const cuk__link_input *input;
    unsigned ptx_version, capability;
    void *image;
    cuk__first_failure result;
} job;

static cuk_status open_library(const char *file, const cuk__specialization *row, void **library) {
    char why[512];
    *library = cuk__library_open(file, row, why, sizeof why);
    if (*library)
        return CUK_OK;
    return cuk__fail(CUK_ERROR_UNSUPPORTED,
                     "%s cannot be loaded (%s). Install NVRTC and nvJitLink, or add their folder to " SEARCH_PATH, file,
                     why);
}

/* NVRTC opens this library by itself, and so without the program's RUNPATH. If it is missing, NVRTC says so. */
static void open_builtins(const cuk__specialization *row, const cuk__compilers *compilers) {
    char file[NAME_BYTES];
    int major = 0, minor = 0;
    void *library = NULL;
    compilers->nvrtc.Version(&major, &minor);
    snprintf(file, sizeof file, BUILTINS_FILE, major, minor);
    open_library(file, row, &library);
}

cuk_status cuk__load_compilers(const cuk__specialization *row, cuk__compilers *compilers) {
    unsigned major = row->toolkit / 1000;
    char file[NAME_BYTES], symbol[NAME_BYTES];
    void *library = NULL;
#define FIND(member, parameters)                                                   \
    compilers->member = (int(*) parameters)cuk__library_function(library, symbol); \
    if (!compilers->member)                                                        \
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "%s has no function %s", file, symbol);
#define FIND_IN_NVRTC(name, parameters)             \
    snprintf(symbol, sizeof symbol, "nvrtc" #name); \
    FIND(nvrtc.name, parameters)
/* Every minor release keeps the names of the first. */
#define FIND_IN_LINKER(name, parameters)                                 \
    snprintf(symbol, sizeof symbol, "__nvJitLink" #name "_%u_0", major); \
    FIND(linker.name, parameters)

    snprintf(file, sizeof file, NVRTC_FILE, major);
    CUK__TRY(open_library(file, row, &library));
    CUK__NVRTC_FUNCTIONS(FIND_IN_NVRTC)
    open_builtins(row, compilers);
    snprintf(file, sizeof file, LINKER_FILE, major);
    CUK__TRY(open_library(file, row, &library));
    CUK__LINKER_FUNCTIONS(FIND_IN_LINKER)
    return CUK_OK;
}

typedef struct blob {
    char *bytes;
    size_t size;
} blob;

/* Both libraries hand out everything through a pair of functions. A zero follows the bytes. Null on failure. */
static blob fetch(void *from, int (*get_size)(void *, size_t *), int (*get)(void *, char *)) {
    blob got = {NULL, 0};
    if (from && get_size(from, &got.size) == 0)
        got.bytes = calloc(got.size + 1, 1);
    if (got.bytes && get(from, got.bytes) != 0) {
        free(got.bytes);
        got.bytes = NULL;
    }
    return got;
}

/* Frees the log. */
static cuk_status fail_with_log(const job *j, const char *library, int error, blob log) {
    for (char *at = log.bytes; at && (at = strpbrk(at, "\r\n")) != NULL;)
        *at = ' ';
    cuk__fail(CUK_ERROR_SYSTEM, "%s failed with error %d (it must be from CUDA %u.%u or later, and know sm_%u): %.600s",
              library, error, j->row->toolkit / 1000, j->row->toolkit % 1000 / 10, j->capability,
              log.bytes ? log.bytes : "");
    free(log.bytes);
    return CUK_ERROR_SYSTEM;
}

static void write_constants(const job *j, char *text) {
    const uint64_t *value = j->constants->values;
    text +=
        snprintf(text, 3 * (size_t)CASE_BYTES,
                 "extern \"C\" __device__ unsigned long long cuk__argument(unsigned at, unsigned long long bits) {\n");
    for (unsigned at = 0; at < CUK__MAX_PARAMETERS; at++)
        if (j->row->parameters >> at & 1)
            text += snprintf(text, CASE_BYTES, "if (at == %u) return 0x%" PRIx64 "ull;\n", at, *value++);
    snprintf(text, CASE_BYTES, "return bits; }\n");
}

static cuk_status compile_constants(const job *j, blob *code) {
    char text[(CUK__MAX_PARAMETERS + 4) * CASE_BYTES], architecture[OPTION_BYTES];
    write_constants(j, text);
    snprintf(architecture, sizeof architecture, "-arch=compute_%u", j->ptx_version);
    /* The last halves NVRTC's time, by leaving out declarations that this text does not use. */
    const char *options[] = {architecture, "-dlto", "-rdc=true", KEEP_STACK_LIMIT, "-minimal"};
    int major = 0, minor = 0;
    bool has_minimal = j->with.nvrtc.Version(&major, &minor) == 0 && (major > 12 || minor >= 4);

    void *program = NULL;
    int error = j->with.nvrtc.CreateProgram(&program, text, "constants.cu", 0, NULL, NULL);
    if (!error)
        error = j->with.nvrtc.CompileProgram(program, has_minimal ? 5 : 4, options);
    cuk_status status = CUK_OK;
    if (error)
        status = fail_with_log(j, "NVRTC", error,
                               fetch(program, j->with.nvrtc.GetProgramLogSize, j->with.nvrtc.GetProgramLog));
    else if ((*code = fetch(program, j->with.nvrtc.GetLTOIRSize, j->with.nvrtc.GetLTOIR)).bytes == NULL)
        status = cuk__fail_host_memory("NVRTC's result");
    if (program)
        j->with.nvrtc.DestroyProgram(&program);
    return status;
}

static cuk_status link_with(const job *j, const char *const *options, uint32_t count, blob constants, void **image) {
    void *linker = NULL;
    int error = j->with.linker.Create(&linker, count, options);
    if (!error)
        error = j->with.linker.AddData(linker, CUK__LTO_IR, j->input->code, j->input->bytes, "source");
    if (!error)
        error = j->with.linker.AddData(linker, CUK__LTO_IR, constants.bytes, constants.size, "constants");
    if (!error)
        error = j->with.linker.Complete(linker);
    cuk_status status = CUK_OK;
    if (error)
        status = fail_with_log(j, "nvJitLink", error,
                               fetch(linker, j->with.linker.GetErrorLogSize, j->with.linker.GetErrorLog));
    else if ((*image = fetch(linker, j->with.linker.GetLinkedCubinSize, j->with.linker.GetLinkedCubin).bytes) == NULL)
        status = cuk__fail_host_memory("nvJitLink's result");
    if (linker)
        j->with.linker.Destroy(&linker);
    return status;
}

/* The letter after an architecture's number, or zero. */
static char suffix_of(const cuk__link_input *input) {
    return input->architecture[strspn(input->architecture, "0123456789")];
}

static cuk_status link_kernel(const job *j, blob constants, void **image) {
    enum { OWN_OPTIONS = 7 };
    static const char limit_option[] = "-maxrregcount=";
    size_t built_with = 0, only_bytes = OPTION_BYTES + strlen(j->input->entry);
    while (j->input->options[built_with])
        built_with++;
    const char **options = malloc((OWN_OPTIONS + built_with) * sizeof *options + only_bytes);
    if (!options)
        return cuk__fail_host_memory("nvJitLink's options");

    char architecture[OPTION_BYTES], limit[OPTION_BYTES], *only = (char *)(options + OWN_OPTIONS + built_with);
    if (suffix_of(j->input))
        snprintf(architecture, sizeof architecture, "-arch=sm_%s", j->input->architecture);
    else
        snprintf(architecture, sizeof architecture, "-arch=sm_%u", j->capability);
    snprintf(only, only_bytes, "-kernels-used=%s", j->input->entry);
    snprintf(limit, sizeof limit, "%s%u", limit_option, j->constants->register_limit);
    uint32_t count = 0;
    options[count++] = "-lto";
    options[count++] = architecture;
    options[count++] = only;
    options[count++] = "-optimize-unused-variables"; /* the build has made sure that the kernel uses none */
    options[count++] = "-Xnvvm=-Xopt";
    options[count++] = UNROLL_LIMIT;
    if (j->constants->register_limit)
        options[count++] = limit;
    for (const char *const *option = j->input->options; *option; option++)
        if (!j->constants->register_limit || strncmp(*option, limit_option, strlen(limit_option)) != 0)
            options[count++] = *option;
    cuk_status status = link_with(j, options, count, constants, image);
    free((void *)options);
    return status;
}

/* The one that the driver took the built kernel from, so that both saw the same __CUDA_ARCH__. Like the driver, this
   prefers code for one device (90a) to code for a family (100f), and both to portable code. */
static const cuk__link_input *choose_input(const cuk__specialization *row, unsigned ptx_version, unsigned capability) {
    const cuk__link_input *best = NULL;
    int best_rank = 0;
    for (const cuk__link_input *input = row->inputs; input->architecture; input++) {
        char suffix = suffix_of(input);
        int rank = suffix == 'a'   ? 3 * (capability == ptx_version)
                   : suffix == 'f' ? 2 * (capability / 10 == ptx_version / 10)
                                   : 1;
        if (strtoul(input->architecture, NULL, 10) == ptx_version && rank > best_rank)
            best = input, best_rank = rank;
    }
    return best;
}

/* The compilers take more than 64 KiB of stack, which the caller's thread may not have. So they get a thread. */
static job *running;

static cuk_status compile(job *j) {
    blob code = {NULL, 0};
    CUK__TRY(cuk__load_compilers(j->row, &j->with));
    CUK__TRY(compile_constants(j, &code));
    cuk_status status = link_kernel(j, code, &j->image);
    free(code.bytes);
    return status;
}

static void run_job(void) {
    if (!cuk__libraries_enter()) {
        cuk__keep_first(&running->result, cuk__fail(CUK_ERROR_UNSUPPORTED, "the process is exiting"));
        return;
    }
    cuk__keep_first(&running->result, compile(running));
    cuk__libraries_leave();
}

cuk_status cuk__cuda_link(const cuk__specialization *row, const cuk__constants *constants, unsigned ptx_version,
                          unsigned capability, void **image, const char **entry) {
    job j = {.row = row,
             .constants = constants,
             .input = choose_input(row, ptx_version, capability),
             .ptx_version = ptx_version,
             .capability = capability};
    if (!j.input)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "the library holds no LTO IR for compute_%u", ptx_version);
    *entry = j.input->entry;
    running = &j;
    cuk__thread *thread = cuk__thread_start(run_job);
    if (thread)
        cuk__thread_join(thread);
    running = NULL;
    *image = j.image;
    return thread ? cuk__report_first(&j.result)
                  : cuk__fail(CUK_ERROR_SYSTEM, "no thread could be started to compile on");
}

/* A module stays even if this fails. Unloading it would wait for the device, which ends a stream capture. */
static cuk_status load_version(const void *image, const char *entry, size_t shmem, cuk__loaded *version) {
    CUmodule module = NULL;
    CUfunction function = NULL;
    int mode = cuk__gpu_swap_capture_mode(CUK__RELAXED_CAPTURE);
    cudaError_t error = CUK__DRIVER(ModuleLoadData, &module, image);
    if (error == cudaSuccess)
        error = CUK__DRIVER(ModuleGetFunction, &function, module, entry);
    if (error == cudaSuccess)
        error = cuk__native_adopt(function, shmem, version);
    cuk__gpu_swap_capture_mode(mode);
    return cuk__gpu_native(error, "loading a version");
}

cuk_status cuk__cuda_specialize(const cuk__loaded *built, const cuk__constants *constants, cuk__loaded *version) {
    int device = 0, ptx_version = 0;
    cuk_device_info info;
    CUK__TRY(cuk__gpu_this_device(&device, &info));
    CUK__TRY(cuk__gpu_native(
        CUK__DRIVER(FuncGetAttribute, &ptx_version, CU_FUNC_ATTRIBUTE_PTX_VERSION, (CUfunction)built->function),
        "asking for the kernel's architecture"));
    void *image = NULL;
    const char *entry = NULL;
    cuk_status status = cuk__cuda_link(built->code->specialization, constants, (unsigned)ptx_version,
                                       info.compute_capability, &image, &entry);
    if (status == CUK_OK)
        status = load_version(image, entry, info.max_shmem, version);
    free(image);
    return status;
}
