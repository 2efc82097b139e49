/* cudakernels-prepare: the two steps of a table's build that read its rows. cmake/PrepareTable.cmake runs it. */
#include "source.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc == 3 && !strcmp(argv[1], "table"))
        return prepare_table(argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (argc > 4 && !strcmp(argv[1], "source"))
        return compile_source(argv[2], argv + 3, (size_t)argc - 3);
    fputs("usage: cudakernels-prepare table MANIFEST\n"
          "       cudakernels-prepare source COMPILER COMMAND...\n",
          stderr);
    return EXIT_FAILURE;
}
