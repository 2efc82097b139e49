// Stands in for the toolkit's header. What a kernel needs from it comes with cpu/prelude.hpp.
#define CUDA_VERSION CUDART_VERSION
