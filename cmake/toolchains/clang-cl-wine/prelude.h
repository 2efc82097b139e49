/* Included ahead of every file. */
#pragma clang system_header

/* So that this project's sources take the branches that are meant for cl.exe. */
#undef __clang__
#define _MSVC_TRADITIONAL 0

/* MinGW's C++ headers expect it. */
#ifdef __cplusplus
#define __STRICT_ANSI__
#endif

/* Microsoft's C++ headers make the linker refuse a mixture of Debug and Release objects. */
#if defined(__cplusplus) && !defined(_ALLOW_ITERATOR_DEBUG_LEVEL_MISMATCH)
#ifdef _DEBUG
#pragma detect_mismatch("_ITERATOR_DEBUG_LEVEL", "2")
#else
#pragma detect_mismatch("_ITERATOR_DEBUG_LEVEL", "0")
#endif
#endif

/* Microsoft's start-up code would define it, on this function. */
#define atexit _crt_atexit

#ifdef __cplusplus
extern "C" {
#endif

/* Wine's start-up code runs no initializers, so a TLS callback does. The linker sorts these sections by name: C's
   initializers lie between the first two, and C++'s between the others. */
#pragma section(".CRT$XIA", read)
#pragma section(".CRT$XIZ", read)
#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(selectany) __declspec(allocate(".CRT$XIA")) void *__xi_a = 0;
__declspec(selectany) __declspec(allocate(".CRT$XIZ")) void *__xi_z = 0;
__declspec(selectany) __declspec(allocate(".CRT$XCA")) void *__xc_a = 0;
__declspec(selectany) __declspec(allocate(".CRT$XCZ")) void *__xc_z = 0;
void _initterm(void **first, void **last);

static void __run_initializers(void *module, unsigned long reason, void *reserved) {
    if (reason == 1 /* DLL_PROCESS_ATTACH */) {
        _initterm(&__xi_a, &__xi_z);
        _initterm(&__xc_a, &__xc_z);
    }
}
__declspec(selectany) void (*__tls_callbacks[2])(void *, unsigned long, void *) = {__run_initializers};

/* The directory of thread-local storage, which Microsoft's C runtime would supply. */
#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
__declspec(selectany) __declspec(allocate(".tls")) char _tls_start = 0;
__declspec(selectany) __declspec(allocate(".tls$ZZZ")) char _tls_end = 0;
__declspec(selectany) unsigned long _tls_index = 0;
/* An IMAGE_TLS_DIRECTORY64, without <windows.h>. Nothing refers to it, so a Release link would drop it. */
#pragma comment(linker, "/include:_tls_used")
__declspec(selectany) void *_tls_used[5] = {&_tls_start, &_tls_end, &_tls_index, __tls_callbacks};

#ifdef __cplusplus
}
#endif
