// All that nvcc gives a source before its first line, for the host's C++ compiler.
#pragma once

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "include/vector_functions.h"

#include <cuk_cpu/arithmetic.hpp>
#include <cuk_cpu/atomics.hpp>
#include <cuk_cpu/cached.hpp>
#include <cuk_cpu/convert.hpp>
#include <cuk_cpu/directed.hpp>
#include <cuk_cpu/integer.hpp>
#include <cuk_cpu/lockstep.hpp>
#include <cuk_cpu/math.hpp>
#include <cuk_cpu/minmax.hpp>
#include <cuk_cpu/ordered_atomics.hpp>
#include <cuk_cpu/print.hpp>
#include <cuk_cpu/shared.hpp>
#include <cuk_cpu/simd.hpp>
#include <cuk_cpu/threads.hpp>
#include <cuk_cpu/warp.hpp>
