# How the CPU back end runs threads. The correct kernels also run on the GPU, which vouches for what is expected.
set(sanitized 0)
if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize")
  set(sanitized 1)
endif()

if(NOT _CUK_GPU STREQUAL "hip")
  add_subdirectory(correct)
  add_subdirectory(like_gpu)
endif()
if(_CUK_CPU)
  add_subdirectory(faults)
  add_subdirectory(planted)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING OR NOT _CUK_CPU OR NOT CUDAKERNELS_INSTALL
   OR sanitized OR _CUK_GPU STREQUAL "hip")
  return()
endif()
include(../build/ScriptTests.cmake)

function(add_script_tests script)
  foreach(case IN LISTS ARGN)
    set(test engine.${script}.${case})
    add_script_test(${test} ${script}.sh ${case} cpu)
    set_property(TEST ${test} PROPERTY SKIP_RETURN_CODE 77)
    set_property(TEST ${test} APPEND PROPERTY
      ENVIRONMENT "CMOCKA_INCLUDE_DIR=${CMOCKA_INCLUDE_DIR}" "CMOCKA_LIBRARY=${CMOCKA_LIBRARY}")
  endforeach()
endfunction()
add_script_tests(tools address thread valgrind gdb)
add_script_tests(sources lacking headers architecture vectorised lockstep fallbacks portable_fibers)
