/* Wine's <stdlib.h>, with Microsoft's value. */
#pragma once

#include_next <stdlib.h>

#undef EXIT_FAILURE
#define EXIT_FAILURE 1
