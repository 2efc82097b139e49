/* Code that is made at run time. It belongs to one context, and is unloaded when its last reference goes. A batch holds
   a reference for as long as it may launch one of the module's kernels. */
#ifndef CUK_MODULE_H
#define CUK_MODULE_H

#include "base/buffer.h"
#include "runtime/start.h"

typedef struct cuk__module cuk__module;

/* Loads an image (a cubin, or PTX) into the current context. The caller has the one reference. */
cuk_status cuk__module_load(const void *image, cuk__module **module);

/* The module's kernel `entry`, which has the row and parameters of `like`. It lasts as long as the module. Only the
   thread that loaded the module may call this. */
cuk_status cuk__module_kernel(cuk__module *module, const char *entry, const cuk__loaded *like, cuk__loaded **kernel);

/* Takes a reference, and adds it to a list of them. False if there is no memory. */
bool cuk__modules_hold(cuk__buffer *list, cuk__module *module);

/* Releases those of a list, and empties it. */
void cuk__modules_release(cuk__buffer *list);

/* The last release waits for the module's context. Null does nothing. */
void cuk__module_release(cuk__module *module);

#endif
