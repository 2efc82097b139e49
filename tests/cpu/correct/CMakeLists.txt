cudakernels_add_library(correct_kernels TABLE correct.def SOURCES blocks.cu warps.cu groups.cu)
add_library(correct_tests OBJECT main.c arrays.c test_blocks.c test_warps.c test_groups.c)
target_link_libraries(correct_tests PRIVATE correct_kernels test_support)
_cuk_enable_warnings(correct_tests)
add_test_program(cpu_correct SOURCES $<TARGET_OBJECTS:correct_tests> LINK correct_kernels)

# 2^31 threads take a second at full speed, and far too long at any other.
set(huge "")
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT sanitized AND NOT CMAKE_CROSSCOMPILING)
  set(huge TEST_HUGE_GRID=1)
endif()
add_backend_test(engine.correct COMMAND cpu_correct ENVIRONMENT CUDAKERNELS_CPU_THREADS=3 ${huge})

foreach(setting IN ITEMS CPU_THREADS=1 CPU_ORDER=reverse CPU_ORDER=shuffle CHECK=1)
  string(TOLOWER "${setting}" name)
  string(REPLACE "=" "_" name "${name}")
  add_backend_test(engine.correct.${name} COMMAND cpu_correct BACKENDS cpu
    ENVIRONMENT CUDAKERNELS_CPU_THREADS=2 CUDAKERNELS_${setting})
endforeach()
