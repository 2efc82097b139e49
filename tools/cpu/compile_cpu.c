#include "cpu.h"

#include "../read/kernels.h"
#include "command.h"
#include "host_side.h"
#include "lockstep.h"
#include "pass.h"
#include "prune.h"

#include <stdio.h>

#define UNDEFINED_ARITHMETIC "shift-exponent,float-cast-overflow,integer-divide-by-zero"

typedef struct job {
    const manifest *table;
    cpu_command command;
    pass_options pass;
    bool has_wide_index;
} job;

static token_list reread(const job *j, text source) {
    return read_tokens(source.bytes, source.length, j->command.build->glue);
}

static bool has_token(const token_list *tokens, const char *spelling) {
    return find_token(tokens->first, tokens->end, spelling) != NULL;
}

static bool has_option(const strings *options, const char *start, const char *part) {
    EACH (const char *, option, *options)
        if (starts_with(*option, start) && strstr(*option, part))
            return true;
    return false;
}

/* With g++ on x86-64, a kernel in a shared library calls __tls_get_addr at every barrier, unless it is compiled with
   TLS descriptors. With glibc before 2.40, a thread's first use of one may clobber vector registers. Our headers allow
   for that, so they must be the only users of thread-local storage in the code that runs. */
static bool suits_tls_descriptors(const job *j, const token_list *tokens) {
    for (const token *t = tokens->first; t->kind && !j->pass.is_beside_gpu; t++)
        if (token_in(t, "thread_local __thread") && !strstr(t->file, "/cuk_cpu/"))
            return false;
    return has_token(tokens, "cuk__needs_tls_descriptors") && !has_option(&j->command.options, "-mtls-dialect", "") &&
           !has_option(&j->command.options, "-fprofile", "");
}

/* Beside a GPU the program runs nvcc's copy of the host code. Else this is the only copy. */
static token_list read_source(job *j, const strings *options) {
    token_list tokens = preprocess_for_cpu(&j->command, options);
    j->has_wide_index |= has_token(&tokens, "cuk__wide_index");
    if (j->pass.is_beside_gpu)
        return tokens;
    strings for_host = {0};
    add_words(&for_host, options);
    add_word(&for_host, "-DCUK__HOST_SIDE");
    const token_list host = preprocess_for_cpu(&j->command, &for_host);
    return reread(j, merge_host_side(&tokens, &host, &j->pass));
}

/* Returns whether it has kernels that may need lockstep. */
static bool build_copy(job *j, strings options, const char *path) {
    const token_list whole = read_source(j, &options);
    const rows own = read_rows(&whole, j->command.build->stem);
    if (!j->pass.is_beside_gpu) {
        const declarations all = list_declarations(read_declarations(&whole));
        match_kernels(&own, &all);
    }
    const token_list pruned = reread(j, prune(&whole, &own, &j->pass));
    pass_result result = run_pass(&pruned, &j->pass);
    if (suits_tls_descriptors(j, &whole))
        add_word(&options, "-mtls-dialect=gnu2");
    /* cuk_cpu/arithmetic.hpp has the handlers. Through its driver, clang-cl would ask for a library of its own. */
    if (is_set(j->table, "arithmetic_hooks"))
        add_split(&options, j->command.is_microsoft ? "-Xclang -fsanitize=" UNDEFINED_ARITHMETIC
                                                      " -Xclang -fsanitize-recover=" UNDEFINED_ARITHMETIC
                                                    : "-fsanitize=" UNDEFINED_ARITHMETIC
                                                      " -fsanitize-recover=" UNDEFINED_ARITHMETIC);
    compile_preprocessed(&j->command, &options, &result.output, path);
    return result.may_need_lockstep;
}

/* Unoptimized, so that its code is in the order of the source. A profiler's counters are for the other copy. */
static strings lockstep_options(const job *j) {
    strings options = {0};
    EACH (const char *, option, j->command.options)
        if (!starts_with_any(*option, "-fprofile -fcoverage -ftest-coverage --coverage -gsplit-dwarf -Werror"))
            add_word(&options, *option);
    add_split(&options, "-O0 -w -DCUK__LOCKSTEP_COPY -fsanitize=thread");
    add_split(&options, j->command.is_clang
                            ? "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-read-before-write"
                            : "--param=tsan-distinguish-volatile=1");
    if (j->has_wide_index)
        add_word(&options, "-DCUK__WIDE_INDEX");
    return options;
}

static void build(void *context) {
    job *j = context;
    const char *path = j->command.object;
    strings options = {0};
    add_words(&options, &j->command.options);
    if (!build_copy(j, options, path))
        return;
    const char *plain = format("%s.plain.o", path), *copy = format("%s.lockstep.o", path);
    j->pass.is_lockstep_copy = true;
    build_copy(j, lockstep_options(j), copy);
    rename(path, plain);
    join_copies(plain, copy, setting(j->table, "name"), j->command.build->stem, j->pass.is_relocatable);
    link_objects(&j->command, plain, copy);
    remove(plain);
    remove(copy);
}

static const char *first_error(const char *output) {
    const char *start = output;
    for (const char *line = output; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        const char *whole = format("%.*s", (int)strcspn(line, "\r\n"), line);
        if (strstr(whole, ": error") || strstr(whole, ": fatal error") || strstr(whole, ": Error"))
            return format("%.400s", whole);
    }
    return format("%.*s", (int)strcspn(start, "\r\n"), start);
}

/* A GPU user's build goes on. The rows then say the same when they are launched on the CPU. */
static void build_refusal(job *j, const char *failure) {
    const char *reason =
        format("the source %s cannot be built for the CPU back end: %s. If its kernels need a GPU, list "
               "it under GPU_SOURCES. Else put what the CPU lacks inside #ifndef CUK_CPU",
               j->command.build->stem, first_error(failure));
    /* MSBuild, and many a script, take such words in the output for a failure. */
    for (char *word; (word = strstr(reason, "error")) != NULL && word[-1] == ' ' && strchr(": ", word[5]);)
        memmove(word - 1 - (word[-2] == ':' && word[5] == ':'), word + strlen("error"),
                strlen(word + strlen("error")) + 1);
    warn("cudakernels", "%s", reason);
    compile_glue(&j->command, format("-DCUK__UNBUILT=%s", quote(reason)));
}

int compile_for_cpu(const compilation *c) {
    job j = {c->table, read_cpu_command(c), .has_wide_index = false};
    const strings *options = &j.command.options;
    /* nvcc optimizes kernels with no build type, so the CPU's must not be many times slower for want of one. */
    if (is_set(c->table, "no_build_type") && !has_option(options, "-O", ""))
        add_word(&j.command.options, "-O3");
    const bool has_sanitizer = has_option(options, "-fsanitize=", "address") ||
                               has_option(options, "-fsanitize=", "thread") ||
                               has_option(options, "-fsanitize=", "memory");
    j.pass = (pass_options){.is_clang = j.command.is_clang,
                            .is_microsoft = j.command.is_microsoft,
                            .is_beside_gpu = *setting(c->table, "gpu") != '\0',
                            .is_relocatable = is_set(c->table, "relocatable"),
                            .has_lockstep = is_set(c->table, "lockstep_hooks") && !has_sanitizer,
                            .our_folder = setting(c->table, "device")};
    const char *failure = attempt(build, &j);
    if (failure)
        remove(j.command.object);
    if (failure && j.pass.is_beside_gpu)
        build_refusal(&j, failure);
    else if (failure)
        text_printf(&j.command.printed, "%sIf the kernels of %s need a GPU, list it under GPU_SOURCES.\n", failure,
                    c->stem);
    fputs(string_of(&j.command.printed), j.command.is_microsoft ? stdout : stderr);
    return failure && !j.pass.is_beside_gpu;
}
