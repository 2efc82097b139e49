/* Runs before any of a table's files is compiled. It checks the rows, and writes:
     cuk__rows_STEM.def     a source's rows
     cuk__members_STEM.def  the names of the members of the structs in them
     cuk__launchers.h       launch_x and KERNEL_x, for a source that includes the table's header
     cuk__table.h           all rows as the C compiler sees them, and the view of the table's own C file
     TARGET_view.h          the view of each calling file */
#ifndef CUK_TOOLS_PREPARE_H
#define CUK_TOOLS_PREPARE_H

#include "../base/manifest.h"

void prepare_table(const manifest *m);

#endif
