add_test_program(test_arguments SOURCES arguments.c LINK api_kernels)
add_backend_test(abuse.arguments COMMAND test_arguments)
add_backend_test(abuse.arguments_checked COMMAND test_arguments ENVIRONMENT CUDAKERNELS_CHECK=1)

add_test_program(test_races SOURCES races.c LINK api_kernels)
foreach(test IN ITEMS plain switching_modes)
  add_backend_test(abuse.races.${test} SANITIZE COMMAND test_races ${test} ENVIRONMENT CUDAKERNELS_CPU_THREADS=3)
endforeach()

add_test_program(test_fuzz SOURCES fuzz.c)
target_include_directories(test_fuzz PRIVATE "${PROJECT_SOURCE_DIR}/host")
add_test(NAME abuse.fuzz COMMAND test_fuzz)

# The rest needs fork and the linker's --wrap.
if(NOT LINUX)
  return()
endif()

add_library(test_workout OBJECT heap.c workout.c)
target_include_directories(test_workout PUBLIC .)
target_link_libraries(test_workout PUBLIC test_support)
target_link_options(test_workout INTERFACE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign,--wrap=free)
_cuk_enable_warnings(test_workout)

add_test_program(test_host_memory SOURCES host_memory.c LINK test_workout api_kernels)
add_backend_test(abuse.host_memory BACKENDS cpu COMMAND test_host_memory)

add_test_program(test_soak SOURCES soak.c LINK test_workout api_kernels)
if(CMAKE_C_FLAGS MATCHES "-fsanitize=")
  target_compile_definitions(test_soak PRIVATE SANITIZED)
endif()
add_backend_test(abuse.soak COMMAND test_soak)
if(_CUK_GPU)
  set_tests_properties(abuse.soak.${_CUK_GPU} PROPERTIES RUN_SERIAL ON)
endif()
