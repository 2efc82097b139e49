/* How the runtime's and the tables' names are linked. */
#ifndef CUDAKERNELS_DETAIL_LINKAGE_H
#define CUDAKERNELS_DETAIL_LINKAGE_H

#if defined(_MSC_VER) && !defined(__clang__) && (!defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL)
#error "libcudakernels needs the conforming preprocessor: compile with /Zc:preprocessor (Visual Studio 2019 16.8 on)"
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CUK__EXTERN extern "C"
#else
#define CUK__EXTERN extern
#endif

#ifdef _WIN32
#define CUK__EXPORT __declspec(dllexport)
#define CUK__IMPORT __declspec(dllimport)
#define CUK__HIDDEN
#else
#define CUK__EXPORT __attribute__((visibility("default")))
#define CUK__IMPORT
#define CUK__HIDDEN __attribute__((visibility("hidden")))
#endif

#if defined(__GNUC__) || defined(__clang__)
#define CUK__MAYBE_UNUSED __attribute__((__unused__))
#else
#define CUK__MAYBE_UNUSED
#endif

#ifdef CUK__BUILDING_SHARED_RUNTIME
#define CUK__API CUK__EXTERN CUK__EXPORT
#else
#define CUK__API CUK__EXTERN
#endif

#endif
