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
add_backend_test(api.exit.message BACKENDS cpu COMMAND test_exits fail PRINTS "exits.c:[0-9]+: ${line}99" STATUS 1)
