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

  add_library(ordinary_files OBJECT ordinary_file.c ordinary_file.cpp)
  set_target_properties(ordinary_files PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 11 CXX_EXTENSIONS OFF)
  target_link_libraries(ordinary_files PRIVATE cudakernels::runtime)
  _cuk_enable_warnings(ordinary_files)
  foreach(runtime IN ITEMS runtime shared_runtime)
    add_test_program(test_with_${runtime} SOURCES test_ordinary_files.c LINK ordinary_files unmoved cudakernels::${runtime})
    add_backend_test(host_code.with_${runtime} COMMAND test_with_${runtime})
  endforeach()
  if(WIN32)
    add_custom_command(TARGET test_with_shared_runtime POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy_if_different
      "$<TARGET_FILE:cudakernels::shared_runtime>" "$<TARGET_FILE_DIR:test_with_shared_runtime>")
  endif()
endif()

if(COMMAND add_script_test)
  foreach(case IN ITEMS with_our_headers with_the_toolkit)
    add_script_test(host_code.${case} cuda_from_c.sh ${case} cpu)
  endforeach()
endif()
