/* What the core needs from the operating system. */
#ifndef CUK_OS_H
#define CUK_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A function that takes its return address must not be inlined, as link-time optimization could do. */
#ifdef _MSC_VER
#include <intrin.h>
#define CUK__THREAD_LOCAL __declspec(thread)
#define CUK__PRINTF(format_index)
#define CUK__COLD
#define CUK__LIKELY(condition) (condition)
#define CUK__INLINE __forceinline
#define CUK__NOINLINE __declspec(noinline)
#define CUK__RETURN_ADDRESS() _ReturnAddress()
#else
/* Moves the paths that call it out of line. The driver leaves little of a launch in the cache for the next. */
#define CUK__COLD __attribute__((cold))
#define CUK__LIKELY(condition) __builtin_expect(!!(condition), 1)
#define CUK__INLINE inline __attribute__((always_inline))
#define CUK__NOINLINE __attribute__((noinline))
#define CUK__RETURN_ADDRESS() __builtin_return_address(0)
#define CUK__THREAD_LOCAL _Thread_local
#ifdef __MINGW32__
#define CUK__PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define CUK__PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif
#endif

/* The locks, in the order in which they may be taken. fork holds them all, so a child finds them free. */
typedef enum cuk__lock_id {
    CUK__LOCK_COMPILE,
    CUK__LOCK_START,
    CUK__LOCK_TURNS,
    CUK__LOCK_PROFILE,
    CUK__LOCK_KERNELS,
    CUK__LOCK_HANDLES,
    CUK__LOCK_GUARDS,
    CUK__LOCK_ALLOCATIONS,
    CUK__LOCK_POOL,
    CUK__LOCK_LOG,
    CUK__LOCK_COUNT
} cuk__lock_id;

void cuk__lock(cuk__lock_id lock);
void cuk__unlock(cuk__lock_id lock);

/* The first goes with CUK__LOCK_TURNS, and the others with CUK__LOCK_POOL. */
typedef enum cuk__condition { CUK__TURN_ENDED, CUK__WORK_POSTED, CUK__WORK_ADVANCED, CUK__CONDITIONS } cuk__condition;

/* The caller holds `lock`. With `milliseconds` other than 0, it waits no longer than that. */
void cuk__await(cuk__condition condition, cuk__lock_id lock, unsigned milliseconds);
void cuk__wake_one(cuk__condition condition);
void cuk__wake_all(cuk__condition condition);

/* The system's own handle. Null if it refuses to start one. */
typedef struct cuk__thread cuk__thread;
cuk__thread *cuk__thread_start(void (*run)(void));
void cuk__thread_join(cuk__thread *thread);

/* Calls `handler` at exit or when the library is unloaded, on systems where it could then join a thread. */
void cuk__before_unload(void (*handler)(void));

/* Calls `handler` in the child of every later fork. There is one such handler. */
void cuk__on_fork(void (*handler)(void));

/* Unless it is null, it is called at exit, after the program's own atexit handlers. */
extern void (*cuk__at_last_exit)(void);

/* Has this thread call `handler(value)` as it exits. A null `value` cancels that. There is one such handler. */
void cuk__on_thread_exit(void (*handler)(void *value), void *value);

/* Leaves this thread out of the count below, in place of the last thread that called this. */
void cuk__ignore_this_thread(void);

/* Whether the process has at most one thread whose name does not start with `ignored`. False if the system cannot say.
 */
bool cuk__is_only_thread(const char *ignored);

/* This thread's return addresses, the innermost first. Returns how many; 0 where the C library cannot tell. */
size_t cuk__backtrace(void **frames, size_t capacity);

/* Names the call that returns to `address`: as an addr2line command, or on Windows as module+offset. */
void cuk__describe_call(const void *address, char *text, size_t capacity);

uint64_t cuk__nanoseconds(void);

void cuk__host_memory(size_t *free_bytes, size_t *total_bytes);

/* As a GPU's memory is aligned, which is enough for any argument of a kernel. */
enum { CUK__HEAP_ALIGNMENT = 256 };
void *cuk__aligned_alloc(size_t bytes);
void cuk__aligned_free(void *pointer);

#endif
