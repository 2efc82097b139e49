# The source pass. Its kernels also run on the GPU, which vouches for what is expected.
if(NOT _CUK_GPU STREQUAL "hip")
  set(sources shared.cu launches.cu second.cu first.cu)
  cudakernels_add_library(pass_kernels TABLE kernels.def SOURCES ${sources})
  target_compile_definitions(pass_kernels PUBLIC $<$<BOOL:${_CUK_GPU}>:WITH_GPU>)
  add_test_program(test_sources SOURCES test_sources.c LINK pass_kernels)
  add_backend_test(pass.sources SANITIZE COMMAND test_sources)
endif()
