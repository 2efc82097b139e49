#define _POSIX_C_SOURCE 200809L
#include "preprocess.h"

#include "../common/files.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#define DEFAULT_COMPILER "clang++"
#define MAKE_UNIQUE_FOLDER(pattern) (_mktemp(pattern) && _mkdir(pattern) == 0)
#define TEMPORARY_FOLDER "TEMP"
#else
#define DEFAULT_COMPILER "c++"
#define MAKE_UNIQUE_FOLDER(pattern) (mkdtemp(pattern) != NULL)
#define TEMPORARY_FOLDER "TMPDIR"
#endif

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

/* As in make, CXX may have several words: "ccache g++". */
static void add_compiler(command *to) {
    const char *words = setting("CXX", DEFAULT_COMPILER);
    const bool is_one_path = is_readable(words);
    while (*(words += strspn(words, " "))) {
        const size_t length = is_one_path ? strlen(words) : strcspn(words, " ");
        add_word(to, "%.*s", (int)length, words);
        words += length;
    }
}

/* A source is read as nvcc reads it for the host. The version is the oldest that can build a table. */
bool start_preprocessor(preprocessor *cpp, const command *options) {
    static char *const as_nvcc[] = {"-xc++",
                                    "-std=gnu++17",
                                    "-w",
                                    "-D__CUDACC__",
                                    "-D__NVCC__",
                                    "-D__NV_NO_HOST_COMPILER_CHECK=1",
                                    "-D__CUDACC_VER_MAJOR__=12",
                                    "-D__CUDACC_VER_MINOR__=0",
                                    "-DCUDART_VERSION=12000",
                                    "-DCUDA_VERSION=12000"};
    *cpp = (preprocessor){0};
    text_printf(&cpp->folder, "%s/cudakernels-rows-XXXXXX", setting(TEMPORARY_FOLDER, "/tmp"));
    if (!MAKE_UNIQUE_FOLDER(cpp->folder.bytes)) {
        perror(cpp->folder.bytes);
        return false;
    }
    add_word(&cpp->paths, "%s", cpp->folder.bytes);
    add_compiler(&cpp->common);
    add_words(&cpp->common, as_nvcc, COUNT_OF(as_nvcc));
    add_words(&cpp->common, options->words, options->count);
    add_word(&cpp->common, "-idirafter%s", cpp->folder.bytes);
    return true;
}

void stop_preprocessor(preprocessor *cpp) {
    for (size_t i = cpp->paths.count; i-- > 0;) {
        remove(cpp->paths.words[i]);
#ifdef _WIN32
        _rmdir(cpp->paths.words[i]);
#endif
    }
    free_command(&cpp->paths);
    free_command(&cpp->common);
    free(cpp->folder.bytes);
}

static bool run(preprocessor *cpp, const char *source, bool lists_headers, text *output) {
    command c = {0};
    add_word(&cpp->paths, "%s/.output", cpp->folder.bytes);
    const char *path = cpp->paths.words[cpp->paths.count - 1];
    add_words(&c, cpp->common.words, cpp->common.count);
    add_words(&c, (char *[]){"-M", "-MG", "-MTx"}, lists_headers ? 3 : 0);
    add_words(&c, (char *[]){"-E", "-o", (char *)path, (char *)source}, 4);
    text complaints = {0};
    const bool ran = run_command(&c, &complaints) == 0;
    if (!ran)
        fprintf(stderr, "%scudakernels-rows: cannot preprocess %s\n", complaints.length ? complaints.bytes : "",
                source);
    free(complaints.bytes);
    free_command(&c);
    return ran && read_file(path, output);
}

/* No kernel of the user's comes from one of these. */
static bool is_in_toolkit(const char *header) {
    static const char *const starts[] = {
        "cuda",          "cub/",           "cublas",         "cuComplex",         "cudnn",
        "cufft",         "curand",         "cusolver",       "cusparse",          "nv",
        "npp",           "nccl",           "mma.h",          "thrust/",           "sm_",
        "device_",       "driver_",        "vector_",        "texture_",          "surface_",
        "builtin_types", "math_constants", "math_functions", "cooperative_groups"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (!strncmp(header, starts[i], strlen(starts[i])))
            return true;
    return false;
}

/* A name that would lead out of the folder gets no file, and the preprocessor then reports it. */
static bool stand_in_for(preprocessor *cpp, const char *source, const char *header) {
    if (strstr(header, "..") || strpbrk(header, ":\\") || *header == '/')
        return true;
    if (!is_in_toolkit(header))
        fprintf(stderr,
                "%s: warning: %s was not found, and is left out. If it defines kernels or their macros, add -I\n",
                source, header);
    for (const char *end = header;; end++) {
        end += strcspn(end, "/");
        add_word(&cpp->paths, "%s/%.*s", cpp->folder.bytes, (int)(end - header), header);
        const char *path = cpp->paths.words[cpp->paths.count - 1];
        if (!*end)
            return write_file(path, &(text){0});
        if (!make_folder(path))
            return false;
    }
}

/* `rule` is for make. -MG has put in it the name of each missing header, as the #include spells it. */
static bool stand_in_for_missing(preprocessor *cpp, const char *source, const char *rule) {
    text name = {0};
    bool done = true;
    for (const char *c = rule + strcspn(rule, " \n"); *c && done; c++) {
        const bool is_escape = (*c == '\\' && (c[1] == ' ' || c[1] == '#')) || (*c == '$' && c[1] == '$');
        if (is_escape || !(strchr(" \r\n", *c) || (*c == '\\' && strchr("\r\n", c[1])))) {
            text_append(&name, c += is_escape, 1);
        } else if (name.length) {
            done = is_readable(name.bytes) || stand_in_for(cpp, source, name.bytes);
            name.length = 0;
        }
    }
    free(name.bytes);
    return done;
}

static bool is_source(const char *path) {
    text content = {0};
    const bool is_read = read_file(path, &content),
               is_wide = is_read && memchr(content.bytes, 0, content.length < 4 ? content.length : 4);
    if (is_wide)
        fprintf(stderr, "%s is saved as UTF-16 or UTF-32, which compilers do not read. Save it as UTF-8\n", path);
    free(content.bytes);
    return is_read && !is_wide;
}

bool preprocess(preprocessor *cpp, const char *source, text *output) {
    text rule = {0};
    const bool done = is_source(source) && run(cpp, source, true, &rule) &&
                      stand_in_for_missing(cpp, source, rule.bytes) && run(cpp, source, false, output);
    free(rule.bytes);
    return done;
}
