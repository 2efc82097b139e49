/* Runs the host's C++ preprocessor on CUDA sources, with an empty file in place of each header that it cannot find.
   Each function that returns false has printed why. */
#ifndef CUK_TOOLS_PREPROCESS_H
#define CUK_TOOLS_PREPROCESS_H

#include "../common/process.h"

typedef struct preprocessor {
    command common;
    text folder;   /* a temporary one, for the empty files */
    command paths; /* all that has been made there, in order */
} preprocessor;

/* Stop it even if it did not start. */
bool start_preprocessor(preprocessor *cpp, const command *options);
void stop_preprocessor(preprocessor *cpp);

bool preprocess(preprocessor *cpp, const char *source, text *output);

#endif
