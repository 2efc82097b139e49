// A kernel's printf. The source pass sends the calls in device code here.
#ifndef CUK_CPU_PRINT_HPP
#define CUK_CPU_PRINT_HPP

#include "threads.hpp"

#include <stdarg.h>

#ifdef __MINGW32__
#define CUK__LIKE_PRINTF __attribute__((__format__(__MINGW_PRINTF_FORMAT, 1, 2)))
#elif defined(__GNUC__)
#define CUK__LIKE_PRINTF __attribute__((__format__(__printf__, 1, 2)))
#else
#define CUK__LIKE_PRINTF
#endif

namespace cuk__cpu {

// Reads all that printf would, and takes more stack than it does.
#ifdef __GNUC__
__attribute__((__noinline__))
#else
__declspec(noinline)
#endif
inline void
rehearse_printf(const char *format, va_list arguments) {
    char room[32 * 1024];
    (void)vsnprintf(room, sizeof room, format, arguments);
}

CUK__UNWATCHED inline bool survives_faults() {
    return this_block && this_block->watched;
}

} // namespace cuk__cpu

// In check mode the program goes on after a wild pointer or a stack overflow. So these must happen before stdout is
// locked, or it would stay locked for good.
CUK__LIKE_PRINTF inline int cuk__printf(const char *format, ...) {
    va_list arguments;
    if (cuk__cpu::survives_faults()) {
        va_start(arguments, format);
        cuk__cpu::rehearse_printf(format, arguments);
        va_end(arguments);
    }
    va_start(arguments, format);
    const int count = vprintf(format, arguments);
    va_end(arguments);
    return count;
}

// NOLINTNEXTLINE(cert-dcl58-cpp): for std::printf
namespace std {
using ::cuk__printf;
}

#undef CUK__LIKE_PRINTF

#endif
