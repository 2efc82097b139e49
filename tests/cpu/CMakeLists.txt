# How the CPU back end runs threads. The correct kernels also run on the GPU, which vouches for what is expected.
set(sanitized 0)
if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize")
  set(sanitized 1)
endif()

if(NOT _CUK_GPU STREQUAL "hip")
  add_subdirectory(correct)
endif()
if(_CUK_CPU)
  add_subdirectory(faults)
endif()
