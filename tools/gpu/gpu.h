/* What is done around the GPU's compiler. */
#ifndef CUK_TOOLS_GPU_H
#define CUK_TOOLS_GPU_H

#include "../base/manifest.h"
#include "../base/process.h"
#include "../read/kernels.h"

/* Reads the preprocessed source, checks its rows against their kernels, and runs the command with what the glue needs
   to know of them. Returns the command's exit status. */
int compile_for_gpu(const compilation *c);

/* Returns the options that tell the glue what would make a dependent launch of each kernel unsafe: its traits, in the
   sense of detail/rows.h. With `is_linked`, a device function that the text only declares may wait too. */
strings define_traits(const declarations *all, const rows *own, bool is_linked, bool restricts_all);

#endif
