# The runtime: all that a table needs beside its own kernels.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

if(WIN32)
  set(os windows)
else()
  set(os posix)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c core/*.[ch] batch/*.c debug/*.c os/*_${os}.c)
if(_CUK_CPU)
  file(GLOB cpu_sources CONFIGURE_DEPENDS cpu/*.c)
  if(NOT MSVC)
    # They switch stacks, and tell the sanitizers so only for a kernel that is built with one.
    set_source_files_properties(cpu/executor.c cpu/schedule.c cpu/warp.c os/fiber_${os}.c
      PROPERTIES COMPILE_OPTIONS -fno-sanitize=address,thread)
  endif()
endif()
if(_CUK_GPU)
  file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c gpu/${_CUK_GPU}/*.c)
endif()

add_library(cudakernels_runtime STATIC ${sources} ${cpu_sources} ${gpu_sources})
add_library(cudakernels::runtime ALIAS cudakernels_runtime)
set_target_properties(cudakernels_runtime PROPERTIES
  EXPORT_NAME runtime LINKER_LANGUAGE C C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(cudakernels_runtime
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE . "${PROJECT_SOURCE_DIR}/device")
target_compile_options(cudakernels_runtime PUBLIC
  "$<$<OR:$<COMPILE_LANG_AND_ID:C,MSVC>,$<COMPILE_LANG_AND_ID:CXX,MSVC>>:/Zc:preprocessor>")
target_link_libraries(cudakernels_runtime PRIVATE Threads::Threads)
_cuk_enable_warnings(cudakernels_runtime)

if(_CUK_CPU)
  target_compile_definitions(cudakernels_runtime PRIVATE CUK__WITH_CPU)
endif()
if(_CUK_GPU)
  target_compile_definitions(cudakernels_runtime PRIVATE CUK__WITH_GPU)
  target_include_directories(cudakernels_runtime PRIVATE gpu/${_CUK_GPU})
  target_link_libraries(cudakernels_runtime PRIVATE cudakernels::gpu_runtime)
endif()
