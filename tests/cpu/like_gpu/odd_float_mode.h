/* A floating-point mode that is as far from a GPU's as this processor allows. */
#ifndef ODD_FLOAT_MODE_H
#define ODD_FLOAT_MODE_H

#include <fenv.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

/* The control bits, without the exception flags. */
static inline uint64_t float_mode(void) {
    uint64_t bits = 0;
#if defined(__x86_64__) || defined(_M_X64)
    bits = _mm_getcsr() & ~0x3fU;
#elif defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
#endif
    return bits << 32 | (unsigned)fegetround();
}

/* Rounds up and flushes subnormal numbers to zero. On x86-64, a division by zero traps. */
static inline void enter_odd_float_mode(fenv_t *usual) {
    (void)fegetenv(usual);
    (void)feclearexcept(FE_ALL_EXCEPT);
    (void)fesetround(FE_UPWARD);
#if defined(__x86_64__) || defined(_M_X64)
    enum { FLUSH_RESULTS = 0x8000, FLUSH_INPUTS = 0x40, MASK_DIVISION = 0x200 };
    _mm_setcsr((_mm_getcsr() | FLUSH_RESULTS | FLUSH_INPUTS) & ~(unsigned)MASK_DIVISION);
#elif defined(__aarch64__)
    enum { FLUSH = 1 << 24 };
    __asm__ volatile("msr fpcr, %0" : : "r"(float_mode() >> 32 | FLUSH));
#endif
}

#endif
