# How a table's sources are compiled for the GPU.

macro(_cuk_enable_gpu_language)
  if(_CUK_GPU STREQUAL "cuda")
    # CMake's default is one old architecture, and `native` would tie the build to this machine.
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      set(CMAKE_CUDA_ARCHITECTURES all-major CACHE STRING "The GPU architectures to compile kernels for")
    endif()
    enable_language(CUDA)
    if(NOT TARGET CUDA::cudart_static)
      find_package(CUDAToolkit 12.0 REQUIRED)
    endif()
  endif()
endmacro()

# Part of _cuk_add_library.
function(_cuk_gpu_glue_options glue)
  target_compile_features(${glue} PRIVATE cuda_std_17)
  set_target_properties(${glue} PROPERTIES CUDA_SEPARABLE_COMPILATION ${arg_RELOCATABLE})
  if(MSVC)
    target_compile_options(${glue} PRIVATE -Xcompiler=/Zc:preprocessor)
  endif()
  if(arg_RELOCATABLE)
    find_library(CUDAKERNELS_CUDADEVRT cudadevrt HINTS "${CUDAToolkit_LIBRARY_DIR}" REQUIRED)
    target_link_libraries(${target} PRIVATE "${CUDAKERNELS_CUDADEVRT}")
  endif()
  target_link_libraries(${target} PRIVATE CUDA::cudart_static)
endfunction()

# Adds the device link's object to the target, so that a C compiler alone can link the archive.
function(_cuk_device_link target dir)
  get_property(architectures TARGET ${target}_gpu PROPERTY CUDA_ARCHITECTURES)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
  foreach(architecture IN LISTS architectures)
    if(architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
      list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
    elseif(architecture)
      list(APPEND flags -arch=${architecture})
    endif()
  endforeach()
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  if(MSVC)
    list(APPEND flags -Xcompiler=/Zl)
  else()
    list(APPEND flags -Xcompiler=-fPIC)
  endif()
  set(output "${dir}/device-link-$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION}")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_CUDA_COMPILER}" -forward-unknown-to-host-compiler -dlink ${flags}
            "$<TARGET_OBJECTS:${target}_gpu>" -o "${output}"
    DEPENDS ${target}_gpu "$<TARGET_OBJECTS:${target}_gpu>"
    COMMENT "Linking the device code of ${target}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
