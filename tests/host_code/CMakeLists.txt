# A project that has not moved: its .cu files keep their <<<>>> and their runtime calls. A build for the CPU alone runs
# them on the CPU back end. On a GPU, CUDA itself vouches for what the tests expect.
if(_CUK_GPU_PLATFORM STREQUAL "amd")
  return()
endif()
cudakernels_add_library(unmoved TABLE kernels.def SOURCES launches.cu calls.cu libraries.cu)
add_test_program(test_host_code SOURCES test_host_code.c LINK unmoved)

# A toolkit may have been installed without its libraries.
set(toolkit ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
list(POP_FRONT toolkit folder)
if(NOT _CUK_GPU OR (EXISTS "${folder}/cusolverDn.h" AND EXISTS "${folder}/curand.h" AND EXISTS "${folder}/cufft.h"))
  target_compile_definitions(unmoved PRIVATE WITH_LIBRARIES)
endif()

if(_CUK_GPU STREQUAL "cuda" AND EXISTS "${folder}/curand_kernel.h" AND NOT MSVC)
  cudakernels_add_library(device_libraries TABLE device_libraries.def SOURCES device_libraries.cu)
  add_test_program(test_device_libraries SOURCES test_device_libraries.c LINK device_libraries)
  add_backend_test(host_code.device_libraries COMMAND test_device_libraries)
endif()

if(_CUK_GPU)
  add_backend_test(host_code COMMAND test_host_code BACKENDS ${_CUK_GPU})
else()
  target_compile_definitions(unmoved PUBLIC CPU_ALONE)
  add_backend_test(host_code COMMAND test_host_code)
  add_backend_test(host_code.checked COMMAND test_host_code ENVIRONMENT CUDAKERNELS_CHECK=1)
  add_backend_test(host_code.profiled COMMAND test_host_code ENVIRONMENT CUDAKERNELS_PROFILE=1
                   PRINTS "fill<float>.*count_blocks|count_blocks.*fill<float>")
endif()
