// Includes CUK__AMD_HEADER. AMD's headers work on whole waves, so they get HIP's own warpSize and warp functions.
#pragma push_macro("CUK__WARP")
#undef CUK__WARP
#define CUK__WARP(hips, ours) hips
#define warpSize cuk__wave_size

#include CUK__AMD_HEADER

#undef warpSize
#undef CUK__WARP
#pragma pop_macro("CUK__WARP")
#undef CUK__AMD_HEADER
