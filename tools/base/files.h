/* Whole files, and how a build system sees them change. Each function fails if it cannot read or write. */
#ifndef CUK_TOOLS_FILES_H
#define CUK_TOOLS_FILES_H

#include "errors.h"

/* What follows the last / or \ of the path. */
const char *file_name(const char *path);

bool is_readable(const char *path);

/* The folder may exist already. */
void make_folder(const char *path);

text read_file(const char *path);
void write_file(const char *path, const text *content);

/* The file gets the time that `model` had. That may be the file itself, so that the build system sees no change. */
void write_with_time_of(const char *path, const text *content, const char *model);

/* Leaves the file's time alone if nothing changes but its #line directives, so that nothing is compiled again. */
void update_file(const char *path, const text *content);

/* Writes a rule for make or Ninja: `target` depends on those of `files` that exist. */
void write_depfile(const char *path, const char *target, const strings *files);

#endif
