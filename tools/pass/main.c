/* cudakernels-pass does what cudakernels_add_library cannot leave to a compiler. Each header here has one command. */
#include "commas.h"
#include "compile.h"
#include "isolate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv) {
#ifdef _WIN32
    /* The compiler's lines have their carriage returns already. */
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    if (argc > 5 && !strcmp(argv[1], "compile"))
        return compile(argv[2], argv[3], argv + 4, (size_t)argc - 4);
    if (argc > 2 && !strcmp(argv[1], "commas"))
        return run_with_whole_definitions(argv + 2, (size_t)argc - 2);
    if (argc == 3 && !strcmp(argv[1], "isolate"))
        return isolate(argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
    fputs("usage: cudakernels-pass compile gcc|clang|cl|clang-cl SYSTEM_FLAG COMMAND... SOURCE\n"
          "       cudakernels-pass commas COMMAND...\n"
          "       cudakernels-pass isolate MANIFEST\n",
          stderr);
    return EXIT_FAILURE;
}
