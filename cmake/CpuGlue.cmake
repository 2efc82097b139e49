# How the host's C++ compiler builds a CUDA source for the CPU back end.
include_guard(GLOBAL)

function(_cuk_cpu_glue_options glue)
  # Ahead of a toolkit's folder that the table may have brought along.
  target_include_directories(${glue} SYSTEM BEFORE PRIVATE "${_CUK_DEVICE_DIR}/cpu/include")
  # Last come the declarations of CUDA's host API: the toolkit's own, or else ours.
  if(_CUK_GPU AND _CUK_GPU_PLATFORM STREQUAL "nvidia")
    foreach(folder IN LISTS CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES)
      target_include_directories(${glue} SYSTEM PRIVATE "${folder}" "${folder}/cccl") # CUDA 13 has Thrust there
    endforeach()
    target_compile_definitions(${glue} PRIVATE CUK__WITH_TOOLKIT)
  else()
    target_include_directories(${glue} SYSTEM PRIVATE "${_CUK_DEVICE_DIR}/cpu/no_toolkit")
  endif()
  if(_CUK_GPU)
    target_compile_definitions(${glue} PRIVATE CUK__BESIDE_GPU)
  endif()

  # nvcc is silent about a `#pragma unroll` that it cannot follow.
  target_compile_options(${glue} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
  if(MSVC)
    # 4068 is an unknown pragma, such as unroll. threadIdx and its kin have no constructor for a guard to run.
    target_compile_options(${glue} PRIVATE /wd4068 /bigobj /Gy /Gw $<$<CXX_COMPILER_ID:MSVC>:/Zc:tlsGuards->)
    # A launch becomes a lambda. By default cl.exe would capture the constexpr N of k<N><<<...>>>, and refuse it.
    target_compile_options(${glue} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/Zc:lambda>)
  else()
    target_compile_options(${glue} PRIVATE
      -fno-strict-aliasing # kernels read one buffer as several types
      -fno-math-errno      # a GPU has no errno, and setting it keeps a loop from being vectorised
      -fno-trapping-math   # nor does it trap, so arithmetic under `if (i < n)` can be vectorised too
      -Wno-unknown-pragmas
      -ffunction-sections -fdata-sections # so that kernels can be told from host code
      $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function,vptr>) # a C program's link lacks the runtime of these two
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
      # The first lets a kernel be inlined in a shared table; the second stops a large array at its stack's guard page.
      target_compile_options(${glue} PRIVATE -fno-semantic-interposition -fstack-clash-protection)
    endif()
  endif()
endfunction()
