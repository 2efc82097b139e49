if(NOT TARGET heat)
  return()
endif()

# add_example_test(<name> <the arguments of add_backend_test> [LABELS ...])
# Without PRINTS the example checks its own result. None knows of exit status 77, so a skip is read from its message.
function(add_example_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LABELS")
  add_backend_test(examples.${name} ${arg_UNPARSED_ARGUMENTS})
  foreach(backend IN LISTS test_backends)
    set(test examples.${name}.${backend})
    if(NOT TEST ${test})
      continue()
    endif()
    set_property(TEST ${test} APPEND PROPERTY LABELS ${arg_LABELS})
    if(NOT backend STREQUAL "cpu" AND NOT CUDAKERNELS_REQUIRE_GPU)
      set_property(TEST ${test} PROPERTY SKIP_REGULAR_EXPRESSION CUK_ERROR_NO_BACKEND)
    endif()
  endforeach()
endfunction()

add_example_test(minimal COMMAND minimal PRINTS "^12 24 36 48[\r\n]+$" LABELS sanitize)
add_example_test(own_table COMMAND own_table PRINTS "^0 -3 -3\\.5 -3 0 5 10[\r\n]+$" LABELS sanitize)
add_example_test(conjugate_gradients COMMAND conjugate_gradients 12 LABELS sanitize)
add_example_test(conjugate_gradients_1 COMMAND conjugate_gradients 1)
add_example_test(denoise COMMAND denoise denoise.bmp 1 PRINTS "33\\.0% of the picture was wrong, and [0-9]\\.[0-9]% is"
                 LABELS sanitize)
if(TARGET with_cublas)
  add_example_test(with_cublas COMMAND with_cublas BACKENDS cuda)
endif()

# An odd number of steps, in two full batches and a short one.
foreach(backend IN LISTS test_backends)
  add_example_test(heat COMMAND heat ${backend}.bmp 131 BACKENDS ${backend} LABELS sanitize)
endforeach()
if(_CUK_CPU)
  add_test_program(test_picture SOURCES picture.c)
  add_backend_test(examples.heat_picture COMMAND test_picture BACKENDS cpu)
  set_property(TEST examples.heat.cpu PROPERTY FIXTURES_SETUP heat_picture)
  set_property(TEST examples.heat_picture.cpu PROPERTY FIXTURES_REQUIRED heat_picture)
  add_example_test(heat_unwritable COMMAND heat missing/heat.bmp 1 BACKENDS cpu
                   PRINTS "missing/heat\\.bmp: No such file" STATUS 1)
endif()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(TARGET python_kernels AND Python3_FOUND)
  add_example_test(python COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/examples/python/launch.py"
                   $<TARGET_FILE:python_kernels> LABELS build)
endif()

if(TARGET heat_mpi)
  # For Open MPI 4 and 5: shared memory and loopback alone, more ranks than cores, and root, as in a container.
  set(one_machine OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo PRTE_MCA_prte_if_include=lo
      OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
      OMPI_MCA_mpi_yield_when_idle=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)
  foreach(ranks IN ITEMS 1 2 4)
    add_example_test(heat_mpi_${ranks}
      COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:heat_mpi>
      ENVIRONMENT ${one_machine} PRINTS "${ranks} ranks on [a-z]+: the one-process result" LABELS build)
  endforeach()
endif()
