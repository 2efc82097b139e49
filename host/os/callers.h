/* Who called, in a form that a tool can turn into a source line. */
#ifndef CUK_CALLERS_H
#define CUK_CALLERS_H

#include <stddef.h>

/* A function that takes its return address must not be inlined, as link-time optimization could do. */
#ifdef _MSC_VER
#include <intrin.h>
#define CUK__RETURN_ADDRESS() _ReturnAddress()
#define CUK__NOINLINE __declspec(noinline)
#else
#define CUK__RETURN_ADDRESS() __builtin_return_address(0)
#define CUK__NOINLINE __attribute__((noinline))
#endif

/* This thread's return addresses, the innermost first. Returns how many; 0 where the C library cannot tell. */
size_t cuk__backtrace(void **frames, size_t capacity);

/* Names the call that returns to `address`: as an addr2line command, or on Windows as module+offset. */
void cuk__describe_call(const void *address, char *text, size_t capacity);

#endif
