# These two tables only have to compile.
set(_CUK_CPU OFF)
cudakernels_add_library(amd_kernels TABLE kernels.def SOURCES branches.cu)
target_include_directories(amd_kernels PRIVATE later_hip)

cudakernels_add_library(amd_older_kernels TABLE kernels.def SOURCES branches.cu PREFIX older_)
target_compile_definitions(amd_older_kernels PRIVATE __CUDA_ARCH__=600 OLDER)
