// The constants are the same for every compiler.
#pragma once

#include "../../cpu/include/math_constants.h"
