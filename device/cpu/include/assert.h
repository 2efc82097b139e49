// Takes the place of the C library's header, so that a failed assert in a kernel ends the launch and not the program.
// Like that one, it has no guard: each inclusion looks at NDEBUG again.
#include "cuk_cpu/threads.hpp"

#undef assert
#ifdef NDEBUG
#define assert(...) static_cast<void>(0)
#else
#define assert(...) \
    ((__VA_ARGS__) ? static_cast<void>(0) : cuk__cpu::fail("assert(" #__VA_ARGS__ ") failed", {__FILE__, __LINE__}))
#endif
