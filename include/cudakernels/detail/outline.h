/* The table as tools/prepare reads it: preprocessed as C, with each row left standing and its stem and name quoted.
   CUK_KERNEL(vector, saxpy, (int n)) -> cuk__row CUK_KERNEL("vector", "saxpy", (int n)); */
#undef CUK_KERNEL
#undef CUK_KERNEL_AS
#undef CUK_VARIABLE
#undef CUK_VARIABLE_AS
#undef CUK_SPECIALIZE
#define CUK_KERNEL(stem, name, ...) cuk__row CUK_KERNEL(#stem, #name, __VA_ARGS__);
#define CUK_KERNEL_AS(stem, name, ...) cuk__row CUK_KERNEL_AS(#stem, #name, __VA_ARGS__);
#define CUK_VARIABLE(stem, name, ...) cuk__row CUK_VARIABLE(#stem, #name, __VA_ARGS__);
#define CUK_VARIABLE_AS(stem, name, ...) cuk__row CUK_VARIABLE_AS(#stem, #name, __VA_ARGS__);
#define CUK_SPECIALIZE(stem, name, ...) cuk__row CUK_SPECIALIZE(#stem, #name, __VA_ARGS__);

#include <cudakernels/detail/cuda_names.h>

#include <cudakernels/detail/pass.h>
