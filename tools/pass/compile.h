/* cudakernels-pass compile COMPILER_ID SYSTEM_FLAG COMMAND... is a compiler launcher. It runs COMMAND once to
   preprocess the source, runs the source pass, and runs COMMAND again to compile the result.

   COMPILER_ID is gcc, clang, cl or clang-cl. SYSTEM_FLAG is how it names a folder of system headers. COMMAND may start
   with another launcher, such as ccache, and its last word is the source. Two more words are for a custom command:
     --words=FILE         stands for the rest of each line of the file that starts with `word `
     --dependencies=FILE  asks for a list of the headers, for make */
#ifndef CUK_TOOLS_COMPILE_H
#define CUK_TOOLS_COMPILE_H

#include <stddef.h>

/* Returns the exit status. */
int compile(const char *compiler, const char *system_flag, char **words, size_t count);

#endif
