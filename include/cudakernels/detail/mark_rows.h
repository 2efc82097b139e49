/* A file's last pass over the table, for the build tool to read preprocessed. Each row is left standing, with its stem
   and name quoted, and then the name again as the file's macros make it.
   CUK_KERNEL(vector, saxpy, (int n)) -> cuk__row CUK_KERNEL("vector", "saxpy", (int n))(saxpy); */
#undef CUK_KERNEL
#undef CUK_KERNEL_AS
#undef CUK_VARIABLE
#undef CUK_VARIABLE_AS
#undef CUK_SPECIALIZE
#define CUK_KERNEL(stem, name, ...) cuk__row CUK_KERNEL(#stem, #name, __VA_ARGS__)(name);
#define CUK_KERNEL_AS(stem, name, ...) cuk__row CUK_KERNEL_AS(#stem, #name, __VA_ARGS__)();
#define CUK_VARIABLE(stem, name, ...) cuk__row CUK_VARIABLE(#stem, #name, __VA_ARGS__)(name);
#define CUK_VARIABLE_AS(stem, name, ...) cuk__row CUK_VARIABLE_AS(#stem, #name, __VA_ARGS__)();
#define CUK_SPECIALIZE(stem, name, ...) cuk__row CUK_SPECIALIZE(#stem, #name, __VA_ARGS__)();

#include <cudakernels/detail/pass.h>
