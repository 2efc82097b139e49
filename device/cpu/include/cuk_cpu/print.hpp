// A kernel's printf. The source pass sends the calls in device code here. As on a GPU, it returns the number of
// arguments.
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
CUK__OUT_OF_LINE inline void rehearse_printf(const char *format, va_list arguments) {
    char room[32 * 1024];
    (void)vsnprintf(room, sizeof room, format, arguments);
}

CUK__UNWATCHED inline bool survives_faults() {
    return this_block && this_block->watched;
}

// One for each conversion, and one for each * in it.
inline int count_arguments(const char *format) {
    int count = 0;
    while ((format = strchr(format, '%')) != nullptr && *++format) {
        for (; *format && strchr("-+ #.*0123456789", *format); format++)
            count += *format == '*';
        count += *format && *format++ != '%';
    }
    return count;
}

} // namespace cuk__cpu

// In check mode the program goes on after a wild pointer or a stack overflow. So these must happen before stdout is
// locked, or it would stay locked for good.
CUK__LIKE_PRINTF inline int cuk__printf(const char *format, ...) {
    if (!format)
        return -1;
    va_list arguments;
    if (cuk__cpu::survives_faults()) {
        va_start(arguments, format);
        cuk__cpu::rehearse_printf(format, arguments);
        va_end(arguments);
    }
    va_start(arguments, format);
    const int characters = vprintf(format, arguments);
    va_end(arguments);
    return cuk__cpu::this_block ? cuk__cpu::count_arguments(format) : characters;
}

// NOLINTNEXTLINE(cert-dcl58-cpp): for std::printf
namespace std {
using ::cuk__printf;
}

#undef CUK__LIKE_PRINTF

#endif
