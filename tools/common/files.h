/* Files that a build system watches. Each function that writes prints why it failed, and returns false. */
#ifndef CUK_TOOLS_FILES_H
#define CUK_TOOLS_FILES_H

#include "tokens.h"

/* What follows the last / or \ of the path. */
const char *file_name(const char *path);

bool is_readable(const char *path);

/* Leaves the file's time alone if nothing changes but its #line directives, so that nothing is compiled again. */
bool update_file(const char *path, const text *content);

/* For a header that a build step writes and then includes. It gets a time long past, since Ninja 1.12 and later repeat
   a step whose input is newer than the step's start. */
bool write_backdated(const char *path, const text *content);

/* Writes a rule for make or Ninja: `target` depends on each file that the tokens' line markers name. */
bool write_depfile(const char *path, const char *target, const token_list *tokens);

#endif
