/* Wine's <intrin.h> lacks Microsoft's intrinsics. These are the ones in use, all of which clang has built in. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
void _ReadWriteBarrier(void);
void *_ReturnAddress(void);
unsigned char _BitScanForward(unsigned long *index, unsigned long bits);
unsigned char _BitScanReverse64(unsigned long *index, unsigned long long bits);
unsigned long long __umulh(unsigned long long a, unsigned long long b);
long _InterlockedExchangeAdd(volatile long *at, long value);
long long _InterlockedExchangeAdd64(volatile long long *at, long long value);
char _InterlockedCompareExchange8(volatile char *at, char value, char seen);
short _InterlockedCompareExchange16(volatile short *at, short value, short seen);
long _InterlockedCompareExchange(volatile long *at, long value, long seen);
long long _InterlockedCompareExchange64(volatile long long *at, long long value, long long seen);
unsigned char _InterlockedCompareExchange128(volatile long long *at, long long high, long long low, long long *seen);
#ifdef __cplusplus
}
#endif
