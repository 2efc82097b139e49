// The types and functions that nvcc gives a source with no include, other than those that concern threads.
#ifndef CUK_CPU_VALUES_HPP
#define CUK_CPU_VALUES_HPP

#include <cmath>
#include <math.h>
#include <stdlib.h>

#include "../vector_functions.h"
#include "atomics.hpp"

#endif
