/* With g++ on x86-64, a kernel in a shared library calls __tls_get_addr at every barrier, unless it is compiled with
   TLS descriptors. With glibc before 2.40, a thread's first use of one may clobber vector registers. Our headers allow
   for that, so they must be the only users of thread-local storage in the code that runs. */
#ifndef CUK_TOOLS_DESCRIPTORS_H
#define CUK_TOOLS_DESCRIPTORS_H

#include "../common/process.h"
#include "../common/tokens.h"

/* Adds the option to g++'s command, if it helps and is safe. `tokens` hold the source's #define lines. */
void choose_tls_descriptors(command *compile, const token_list *tokens);

#endif
