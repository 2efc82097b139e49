find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY NAMES cmocka cmocka-static REQUIRED)
option(CUDAKERNELS_REQUIRE_GPU "Fail the GPU's tests, rather than skip them, where there is no GPU" OFF)

set(test_backends ${_CUK_GPU})
if(_CUK_CPU)
  list(APPEND test_backends cpu)
endif()

# Else ThreadSanitizer sleeps for a second as each process ends, and kills a forked child that starts threads.
set(tsan_options TSAN_OPTIONS=atexit_sleep_ms=0:die_after_fork=0)

find_package(Threads REQUIRED)
add_library(test_support STATIC support/support.c support/fixtures.c support/run_threads.c)
target_include_directories(test_support PUBLIC support)
target_include_directories(test_support SYSTEM PUBLIC "${CMOCKA_INCLUDE_DIR}")
target_link_libraries(test_support PUBLIC cudakernels::runtime "${CMOCKA_LIBRARY}" Threads::Threads)
_cuk_enable_warnings(test_support)

# add_test_program(<target> SOURCES ... [LINK ...])
function(add_test_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${target} ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  target_link_libraries(${target} PRIVATE ${arg_LINK} test_support)
  _cuk_enable_warnings(${target})
endfunction()

# add_backend_test(<name> [SANITIZE] COMMAND ... [BACKENDS ...] [ENVIRONMENT ...] [PRINTS <regex>])
# adds <name>.<back end>, labelled with the back end, for each one of this build. The command exits with 77 if its back
# end cannot start. SANITIZE adds the label `sanitize` to the CUDA test: it must be clean under compute-sanitizer.
# With PRINTS the output decides, and not the exit status.
function(add_backend_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SANITIZE" "PRINTS" "COMMAND;BACKENDS;ENVIRONMENT")
  foreach(backend IN LISTS test_backends)
    if(DEFINED arg_BACKENDS AND NOT backend IN_LIST arg_BACKENDS)
      continue()
    endif()
    set(test ${name}.${backend})
    add_test(NAME ${test} COMMAND ${arg_COMMAND})
    set_tests_properties(${test} PROPERTIES
      ENVIRONMENT "CUDAKERNELS_BACKEND=${backend};${tsan_options};${arg_ENVIRONMENT}" LABELS ${backend} TIMEOUT 300)
    if(NOT backend STREQUAL "cpu" AND NOT CUDAKERNELS_REQUIRE_GPU)
      set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
    if(arg_SANITIZE AND backend STREQUAL "cuda")
      set_property(TEST ${test} APPEND PROPERTY LABELS sanitize)
    endif()
    if(DEFINED arg_PRINTS)
      set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "${arg_PRINTS}")
    endif()
  endforeach()
endfunction()

file(GLOB groups CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(group IN LISTS groups)
  get_filename_component(group "${group}" DIRECTORY)
  add_subdirectory("${group}")
endforeach()
