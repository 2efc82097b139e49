# limits.cu is about NVIDIA GPUs. Other back ends accept the rows of forms.cu, and run its kernels as built.
set(gpu_sources "")
if(_CUK_GPU STREQUAL "cuda")
  set(gpu_sources GPU_SOURCES limits.cu)
endif()
cudakernels_add_library(specialize_kernels TABLE kernels.def HEADERS seen.h SOURCES forms.cu ${gpu_sources})
target_compile_options(specialize_kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false;-ftz=true>")

add_test_program(test_specialize SOURCES launches.c LINK specialize_kernels)
add_backend_test(specialize SANITIZE COMMAND test_specialize)
if(COMMAND add_script_test)
  add_script_test(specialize.wrong_rows builds.sh wrong_rows cpu)
  if(CUDAKERNELS_CUDA)
    foreach(case IN ITEMS added_later obstacles)
      add_script_test(specialize.${case} builds.sh ${case} installed)
    endforeach()
  endif()
endif()
if(NOT _CUK_GPU STREQUAL "cuda")
  return()
endif()

target_compile_definitions(specialize_kernels PUBLIC WITH_CUDA)
target_link_libraries(test_specialize PRIVATE CUDA::cudart_static)
add_backend_test(specialize.off COMMAND test_specialize BACKENDS cuda ENVIRONMENT CUDAKERNELS_SPECIALIZE=0
                 PRINTS "`in_c` is not specialized, and runs as built: CUDAKERNELS_SPECIALIZE is off")

if(LINUX)
  add_test_program(test_specialize_links SOURCES links.c LINK specialize_kernels)
  target_include_directories(test_specialize_links PRIVATE "${PROJECT_SOURCE_DIR}/host")
  add_test(NAME specialize.links COMMAND test_specialize_links)
  set_tests_properties(specialize.links PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:${CUDAToolkit_LIBRARY_DIR}")
endif()
