/* Wine's <windows.h>, and what it leaves out of Microsoft's. */
#pragma once

#include_next <windows.h>

#ifndef __cplusplus
WINBASEAPI BOOL WINAPI IsThreadAFiber(void);
#endif
