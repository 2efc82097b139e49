/* The source pass: turns preprocessed CUDA into C++ for the CPU back end. Every token stays on its line. */
#ifndef CUK_TOOLS_PASS_H
#define CUK_TOOLS_PASS_H

#include "../read/tokens.h"

typedef struct pass_options {
    bool is_clang, is_microsoft; /* clang-cl is both */
    bool is_beside_gpu, is_relocatable;
    bool has_lockstep;      /* a second copy can be compiled, which runs a warp in lockstep */
    bool is_lockstep_copy;  /* this is that copy */
    const char *our_folder; /* of the headers in device/ */
} pass_options;

typedef struct pass_result {
    text output;
    bool may_need_lockstep; /* so the second copy has to be compiled */
} pass_result;

pass_result run_pass(const token_list *tokens, const pass_options *options);

#endif
