/* The fast context switch. It is inline and clobbers every register, so the compiler saves only what is live, and the
   jump leaves the processor's return prediction intact. C and C++.
   Define CUK__PORTABLE_FIBERS, for the runtime and every table, to do without it. */
#ifndef CUK_CPU_SWITCH_H
#define CUK_CPU_SWITCH_H

#include "abi.h"

#if defined(__GNUC__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__)) && !defined(__CYGWIN__) && \
    !defined(CUK__PORTABLE_FIBERS)
#define CUK__CPU_FAST_SWITCH 1

/* Saves the caller in `from` and goes on in `to`, which is passed as a function's first argument, since a new context
   starts at one. Returns the context through which the caller was resumed. */
static inline __attribute__((always_inline)) cuk__cpu_context *cuk__cpu_switch(cuk__cpu_context *from,
                                                                               cuk__cpu_context *to) {
#ifdef __x86_64__
    __asm__ volatile("leaq 1f(%%rip), %%rax\n\t"
                     "movq %%rsp, (%%rsi)\n\t"
                     "movq %%rbp, 8(%%rsi)\n\t"
                     "movq %%rax, 16(%%rsi)\n\t"
                     "movq (%%rdi), %%rsp\n\t"
                     "movq 8(%%rdi), %%rbp\n\t"
                     "jmpq *16(%%rdi)\n"
                     "1:"
                     : "+S"(from), "+D"(to)
                     :
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0", "xmm1",
                       "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
                       "xmm13", "xmm14", "xmm15", "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)",
#ifdef __AVX512F__
                       "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",
                       "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6",
                       "k7",
#endif
#ifdef __APX_F__
                       "r16", "r17", "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27", "r28", "r29",
                       "r30", "r31",
#endif
                       "cc", "memory");
    return to;
#else
    register cuk__cpu_context *x0 __asm__("x0") = to;
    register cuk__cpu_context *x1 __asm__("x1") = from;
    /* With branch protection, a jump through x16 may land on a function or on `bti j`, which is hint 36.
       A null x30 ends a new context's backtrace. */
    __asm__ volatile(
        "adr x16, 1f\n\t"
        "mov x2, sp\n\t"
        "stp x2, x29, [x1]\n\t"
        "str x16, [x1, #16]\n\t"
        "ldp x2, x29, [x0]\n\t"
        "ldr x16, [x0, #16]\n\t"
        "mov sp, x2\n\t"
        "mov x30, xzr\n\t"
        "br x16\n"
        "1:\n\t"
        "hint #36"
        : "+r"(x0), "+r"(x1)
        :
        : "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18",
          "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30", "v0", "v1", "v2", "v3", "v4",
          "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20",
          "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31",
#ifdef __ARM_FEATURE_SVE
          "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10", "p11", "p12", "p13", "p14", "p15",
#endif
          "cc", "memory");
    return x0;
#endif
}

#endif
#endif
