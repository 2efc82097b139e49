/* Wine's <windows.h>, and what it leaves out of Microsoft's. */
#pragma once

#include_next <windows.h>

#ifndef __cplusplus
WINBASEAPI BOOL WINAPI IsThreadAFiber(void);
NTSYSAPI WORD WINAPI RtlCaptureStackBackTrace(DWORD skipped, DWORD capacity, void **frames, DWORD *hash);

#define JobObjectCpuRateControlInformation ((JOBOBJECTINFOCLASS)15)
#define JOB_OBJECT_CPU_RATE_CONTROL_ENABLE 1
#define JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP 4
typedef struct {
    DWORD ControlFlags, CpuRate;
} JOBOBJECT_CPU_RATE_CONTROL_INFORMATION;
#endif
