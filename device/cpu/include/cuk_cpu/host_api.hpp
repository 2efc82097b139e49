// CUDA's runtime API, which nvcc gives a source with no include. Beside NVIDIA's toolkit it is only declared, since the
// program runs nvcc's copy of the host code. With no toolkit it runs on the CPU back end.
#ifndef CUK_CPU_HOST_API_HPP
#define CUK_CPU_HOST_API_HPP

// The toolkit's headers for device code, which the prelude replaces.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__

// What the toolkit's other headers expect of its vector_types.h.
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

// Thrust's CUDA system needs nvcc. Its serial one takes the same code, and every pointer is the host's.
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#ifdef CUK__WITH_TOOLKIT
#include "toolkit.hpp"
#else
#include "runtime/kernels.hpp"
#include "runtime/symbols.hpp"
#endif

#include "launch.hpp"
#include "qualifiers.hpp" // only now, since the toolkit has its own

#endif
