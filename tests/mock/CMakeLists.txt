if(NOT _CUK_GPU STREQUAL "cuda" OR NOT LINUX)
  return()
endif()

# The mock comes ahead of CUDA's own archive, so the linker takes nothing from that.
file(GLOB sources CONFIGURE_DEPENDS *.c cuda/*.c)
add_test_program(test_mock SOURCES ${sources} LINK test_workout CUDA::toolkit)
target_compile_definitions(test_mock PRIVATE BUILT_FOR_THE_CPU=$<BOOL:${_CUK_CPU}>)
target_link_options(test_mock PRIVATE LINKER:--wrap=pthread_mutex_lock)
add_test(NAME mock COMMAND test_mock)
