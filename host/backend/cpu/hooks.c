/* What a kernel's twin calls. It is compiled with -fsanitize=thread, and the build renames __tsan_x to cuk__hook_x.
   A twin's function can also be reached through a pointer, from a block that is not in lockstep. */
#include "backend/cpu/lockstep.h"

#include <cudakernels/detail/macros.h>
#include <string.h>

#ifdef __ELF__

#define CALLER __builtin_return_address(0)
#define HOOK(type, name, ...)                    \
    CUK__API type cuk__hook_##name(__VA_ARGS__); \
    type cuk__hook_##name(__VA_ARGS__)
#define ACCESS(address, bytes, use, is_volatile)                                                                   \
    (cuk__stepping ? cuk__lockstep_access(cuk__stepping, (const void *)(address), bytes, use, is_volatile, CALLER) \
                   : (void)0)

static cuk__lane *running_lane(void) {
    return &cuk__stepping->lockstep->lanes[cuk__stepping->running->place.rank];
}

HOOK(void, func_entry, const void *caller) {
    if (cuk__stepping)
        cuk__lane_enter(running_lane(), caller);
}

HOOK(void, func_exit, void) {
    if (cuk__stepping)
        running_lane()->depth--;
}

HOOK(void, turn, void) {
    if (cuk__stepping)
        cuk__lockstep_turn(cuk__stepping, CALLER);
}

HOOK(void, vptr_update, void *at, void *value) {
    (void)value, ACCESS(at, sizeof value, CUK__WRITE, false);
}

HOOK(void, vptr_read, void *at) {
    ACCESS(at, sizeof at, CUK__READ, false);
}

HOOK(void, read_range, void *at, size_t bytes) {
    ACCESS(at, bytes, CUK__READ, false);
}

HOOK(void, write_range, void *at, size_t bytes) {
    ACCESS(at, bytes, CUK__WRITE, false);
}

HOOK(void *, memset, void *to, int byte, size_t bytes) {
    return ACCESS(to, bytes, CUK__WRITE, false), memset(to, byte, bytes);
}

/* The store is the later step, so it gets the later place. */
HOOK(void *, memmove, void *to, const void *from, size_t bytes) {
    if (cuk__stepping) {
        cuk__lockstep_access(cuk__stepping, from, bytes, CUK__READ, false, (const char *)CALLER - 1);
        cuk__lockstep_access(cuk__stepping, to, bytes, CUK__WRITE, false, CALLER);
    }
    return memmove(to, from, bytes);
}

CUK__API void *cuk__hook_memcpy(void *to, const void *from, size_t bytes) __attribute__((alias("cuk__hook_memmove")));

HOOK(void, atomic_thread_fence, int order) {
    (void)order, __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

HOOK(void, atomic_signal_fence, int order) {
    (void)order;
}

/* clang-format off */
#define PLAIN(prefix, bytes, is_volatile) \
    HOOK(void, prefix##read##bytes, void *at) { ACCESS(at, bytes, CUK__READ, is_volatile); } \
    HOOK(void, prefix##write##bytes, void *at) { ACCESS(at, bytes, CUK__WRITE, is_volatile); }
#define ALL_PLAIN(bytes) \
    PLAIN(, bytes, false) PLAIN(unaligned_, bytes, false) PLAIN(volatile_, bytes, true) PLAIN(unaligned_volatile_, bytes, true)
ALL_PLAIN(1) ALL_PLAIN(2) ALL_PLAIN(4) ALL_PLAIN(8) ALL_PLAIN(16)

/* The orders are ignored, as everywhere on the CPU back end. */
#define ATOMIC(name, bits, type, result, parameters, ...) \
    HOOK(result, atomic##bits##_##name, type *at CUK__UNWRAP parameters) { ACCESS(at, bits / 8, CUK__ATOMIC, true); __VA_ARGS__; }
#define UPDATE(name, bits, type) ATOMIC(name, bits, type, type, (, type value), return __atomic_##name(at, value, __ATOMIC_SEQ_CST))
#define SWAP_IF(name, bits, type) ATOMIC(name, bits, type, int, (, type *seen, type value), \
    const type expected = *seen; return (*seen = __sync_val_compare_and_swap(at, expected, value)) == expected)
#define ALL_SWAPS(bits, type) \
    SWAP_IF(compare_exchange_strong, bits, type) SWAP_IF(compare_exchange_weak, bits, type) \
    ATOMIC(compare_exchange_val, bits, type, type, (, type seen, type value), return __sync_val_compare_and_swap(at, seen, value))
#define ALL_ATOMIC(bits, type) \
    ATOMIC(load, bits, type, type, (), return __atomic_load_n(at, __ATOMIC_SEQ_CST)) \
    ATOMIC(store, bits, type, void, (, type value), __atomic_store_n(at, value, __ATOMIC_SEQ_CST)) \
    ATOMIC(exchange, bits, type, type, (, type value), return __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)) \
    UPDATE(fetch_add, bits, type) UPDATE(fetch_sub, bits, type) UPDATE(fetch_and, bits, type) \
    UPDATE(fetch_or, bits, type) UPDATE(fetch_xor, bits, type) UPDATE(fetch_nand, bits, type) ALL_SWAPS(bits, type)
ALL_ATOMIC(8, uint8_t) ALL_ATOMIC(16, uint16_t) ALL_ATOMIC(32, uint32_t) ALL_ATOMIC(64, uint64_t)
#ifdef __aarch64__
ALL_SWAPS(128, __uint128_t)
#endif
/* clang-format on */

#endif
