// All that nvcc gives a source before its first line, for the host's C++ compiler.
#pragma once

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <cuk_cpu/values.hpp>

#include <cuk_cpu/print.hpp>
#include <cuk_cpu/qualifiers.hpp>
#include <cuk_cpu/shared.hpp>
#include <cuk_cpu/threads.hpp>
#include <cuk_cpu/warp.hpp>

// A source takes the branches that it takes on an H100. Without this, `#if __CUDA_ARCH__ >= 700` would quietly leave a
// kernel empty, or choose code that needs a warp in lockstep. A table may set another value, or 0 for none.
#ifndef __CUDA_ARCH__
#define __CUDA_ARCH__ 900
#elif __CUDA_ARCH__ == 0
#undef __CUDA_ARCH__
#endif
