// The types and functions that nvcc gives a source with no include, other than those that concern threads.
#ifndef CUK_CPU_VALUES_HPP
#define CUK_CPU_VALUES_HPP

#include "../vector_functions.h"
#include "atomics.hpp"
#include "cached.hpp"
#include "convert.hpp"
#include "directed.hpp"
#include "integer.hpp"
#include "math.hpp"
#include "minmax.hpp"
#include "ordered_atomics.hpp"
#include "simd.hpp"

#endif
