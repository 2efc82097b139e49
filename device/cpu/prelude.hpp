// All that nvcc gives a source before its first line, for the host's C++ compiler.
#pragma once

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <cuk_cpu/values.hpp>

#include <cuk_cpu/qualifiers.hpp>
#include <cuk_cpu/runtime_api.hpp>
#include <cuk_cpu/threads.hpp>
#include <cuk_cpu/warp.hpp>
