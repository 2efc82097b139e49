/* The whole C API. A table's generated header includes this one. It needs no CUDA header.

   Every function is thread-safe. A function that fails returns a cuk_status, and leaves a message in cuk_last_error().
   A null pointer gives CUK_ERROR_INVALID, unless the comment allows it. docs/reference.md says of each function
   whether it blocks, and how it fails. */
#ifndef CUDAKERNELS_RUNTIME_H
#define CUDAKERNELS_RUNTIME_H

#include <cudakernels/detail/linkage.h>

/* The library's structs keep their layout after a `#pragma pack` of the caller's. */
#pragma pack(push)
#pragma pack()

#include <cudakernels/batch.h>
#include <cudakernels/debug.h>
#include <cudakernels/device.h>
#include <cudakernels/launch.h>
#include <cudakernels/memory.h>
#include <cudakernels/status.h>
#include <cudakernels/stream.h>
#include <cudakernels/table.h>
#include <cudakernels/types.h>
#include <cudakernels/version.h>

#pragma pack(pop)

#endif
