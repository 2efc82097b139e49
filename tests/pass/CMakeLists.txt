# The source pass. Its kernels also run on the GPU, which vouches for what is expected.
if(NOT _CUK_GPU STREQUAL "hip")
  # With MSVC this table is built as it is under the Visual Studio generator, which few machines can run.
  set(_CUK_AS_VISUAL_STUDIO ON)
  cudakernels_add_library(pass_kernels TABLE kernels.def SOURCES shared.cu launches.cu second.cu first.cu)
  target_compile_definitions(pass_kernels PUBLIC $<$<BOOL:${_CUK_GPU}>:WITH_GPU>)
  add_test_program(test_sources SOURCES test_sources.c LINK pass_kernels)
  # Wine's start-up code for MSVC's ABI runs none.
  target_compile_definitions(test_sources PRIVATE "RUNS_INITIALIZERS=$<NOT:$<AND:$<BOOL:${MSVC}>,$<BOOL:${CMAKE_CROSSCOMPILING}>>>")
  add_backend_test(pass.sources SANITIZE COMMAND test_sources)
endif()

# The build makes its own copy of the tool, for the build machine. This one has the project's warnings and sanitizers.
file(GLOB tool CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/pass/*.c" "${PROJECT_SOURCE_DIR}/tools/common/*.c")
list(FILTER tool EXCLUDE REGEX "/main\\.c$")
add_library(pass_library STATIC ${tool})
add_library(pass_fuzz_target OBJECT fuzz_target.c)
add_executable(pass_program "${PROJECT_SOURCE_DIR}/tools/pass/main.c")
target_include_directories(pass_library PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(pass_fuzz_target PUBLIC pass_library)
target_link_libraries(pass_program PRIVATE pass_library)
foreach(target IN ITEMS pass_library pass_fuzz_target pass_program)
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  _cuk_enable_warnings(${target})
endforeach()

add_test_program(test_properties SOURCES test_properties.c LINK pass_fuzz_target)
add_test(NAME pass.properties COMMAND test_properties $<TARGET_OBJECTS:pass_fuzz_target>)
set_tests_properties(pass.properties PROPERTIES TIMEOUT 120)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING OR NOT _CUK_CPU OR NOT CUDAKERNELS_INSTALL)
  return()
endif()
include(../build/ScriptTests.cmake)
foreach(case IN ITEMS coff.msvc coff.mingw)
  add_script_test(pass.${case} objects.sh ${case} cpu)
endforeach()
add_script_test(pass.include_order projects.sh include_order cpu)
add_script_test(pass.whole_definitions projects.sh whole_definitions installed)
