# Tests that need a process each: they depend on first use, lose the GPU's context, fork or watch the exit.
add_test_program(test_starts SOURCES starts.c LINK api_kernels)
target_compile_definitions(test_starts PRIVATE BUILT_FOR_A_GPU=$<BOOL:${_CUK_GPU}>)
foreach(test IN ITEMS misspelt_settings settings_in_any_case code_overrides_settings tables_start_no_backend
                      a_missing_gpu_is_an_error_if_asked_for auto_says_once_why_it_took_the_cpu)
  add_backend_test(api.start.${test} BACKENDS cpu COMMAND test_starts ${test})
endforeach()

add_test_program(test_faults SOURCES faults.c LINK api_kernels)
foreach(test IN ITEMS unchecked checked batched)
  add_backend_test(api.fault.${test} COMMAND test_faults ${test})
endforeach()

if(NOT WIN32)
  add_test_program(test_forks SOURCES forks.c LINK api_kernels)
  add_backend_test(api.fork COMMAND test_forks ENVIRONMENT CUDAKERNELS_CPU_THREADS=2)
endif()

add_test_program(test_exits SOURCES exits.c LINK api_kernels)
set(line "[^\n]*")
add_backend_test(api.exit.quiet COMMAND test_exits leak PRINTS "^\n?$")
add_backend_test(api.exit.release COMMAND test_exits release PRINTS "^released\r?\n$")
add_backend_test(api.exit.release_checked COMMAND test_exits release ENVIRONMENT CUDAKERNELS_CHECK=1
                 PRINTS "^released\r?\n$")
add_backend_test(api.exit.leaks COMMAND test_exits leak ENVIRONMENT CUDAKERNELS_CHECK=1
                 PRINTS "1234 bytes.*5678 bytes|5678 bytes.*1234 bytes")
add_backend_test(api.exit.profile COMMAND test_exits log ENVIRONMENT CUDAKERNELS_PROFILE=1
                 PRINTS "logged<(${line} )?(14 ${line}store|store${line} 14 )${line}>")
add_backend_test(api.exit.profile_rest COMMAND test_exits idle ENVIRONMENT CUDAKERNELS_PROFILE=1
                 PRINTS "[1-9][0-9][0-9]+\\.[0-9]+ ms \\([0-9]+%${line} not in these kernels")
add_backend_test(api.exit.message BACKENDS cpu COMMAND test_exits fail PRINTS "exits.c:[0-9]+: ${line}99" STATUS 1)

if(WIN32)
  add_backend_test(api.exit.leak_callers COMMAND test_exits leak ENVIRONMENT CUDAKERNELS_CHECK=1
                   PRINTS "1234 bytes${line}test_exits.exe\\+0x[0-9a-f]+")
elseif(NOT CMAKE_CROSSCOMPILING)
  # The same callers in a fixed program, in a position-independent one, and in a library that is unloaded before exit.
  add_library(leaky_module MODULE leaky_module.c)
  target_link_libraries(leaky_module PRIVATE cudakernels::shared_runtime)
  target_compile_options(leaky_module PRIVATE -g -gdwarf-4)
  set_target_properties(leaky_module PROPERTIES OUTPUT_NAME "leaky module")
  foreach(form IN ITEMS pie no-pie)
    add_executable(leaky_${form} leaky.c)
    target_link_libraries(leaky_${form} PRIVATE cudakernels::shared_runtime ${CMAKE_DL_LIBS})
    target_compile_options(leaky_${form} PRIVATE -g -gdwarf-4 -fPIE)
    target_link_options(leaky_${form} PRIVATE -${form})
    add_backend_test(api.exit.leak_callers.${form} ENVIRONMENT CUDAKERNELS_CHECK=1
                     COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/leak_callers.sh" $<TARGET_FILE:leaky_${form}>
                             $<TARGET_FILE:leaky_module>)
  endforeach()
endif()
