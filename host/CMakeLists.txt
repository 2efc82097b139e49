# The runtime: all that a table needs beside its own kernels. Static tables link one build of it, shared tables another.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

if(WIN32)
  set(os windows)
else()
  set(os posix)
endif()
file(GLOB sources CONFIGURE_DEPENDS os/*_${os}.c base/*.c backend/*.c runtime/*.c batch/*.c debug/*.c api/*.c)
if(_CUK_CPU)
  file(GLOB cpu_sources CONFIGURE_DEPENDS backend/cpu/*.c backend/cpu/os/*_${os}.c)
  list(APPEND sources ${cpu_sources})
  if(NOT MSVC)
    # They switch stacks, and tell the sanitizers so only for a kernel that is built with one.
    set_source_files_properties(
      backend/cpu/fiber.c backend/cpu/warp.c backend/cpu/schedule.c backend/cpu/shared.c backend/cpu/executor.c
      backend/cpu/lockstep.c backend/cpu/hooks.c backend/cpu/os/fiber_${os}.c
      PROPERTIES COMPILE_OPTIONS -fno-sanitize=address,thread)
  endif()
endif()
if(_CUK_GPU)
  file(GLOB gpu_sources CONFIGURE_DEPENDS backend/gpu/*.c backend/gpu/${_CUK_GPU}/*.c)
  list(APPEND sources ${gpu_sources})
else()
  list(APPEND sources api/cpu/cudart.c)
endif()

function(_cuk_add_runtime name type)
  set(target cudakernels_${name})
  add_library(${target} ${type} ${sources})
  add_library(cudakernels::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    UNITY_BUILD OFF)
  target_include_directories(${target} BEFORE
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${generated_include_dir}>"
    PRIVATE . "${PROJECT_SOURCE_DIR}/device")
  target_compile_options(${target} PUBLIC
    "$<$<OR:$<COMPILE_LANG_AND_ID:C,MSVC>,$<COMPILE_LANG_AND_ID:CXX,MSVC>>:/Zc:preprocessor>")
  if(MSVC)
    target_compile_options(${target} INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=/Zc:preprocessor>")
  endif()
  target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  if(PROJECT_IS_TOP_LEVEL)
    _cuk_enable_warnings(${target})
  elseif(MSVC)
    # The enclosing project's add_compile_options reach us too. With /sdl or /WX, getenv would be an error.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    target_compile_options(${target} PRIVATE /WX-)
  else()
    target_compile_options(${target} PRIVATE -std=c11 -w)
  endif()

  if(_CUK_CPU)
    target_compile_definitions(${target} PRIVATE CUK__WITH_CPU)
    if(UNIX AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
      target_link_libraries(${target} PRIVATE m) # for os/float_mode.h
    endif()
  endif()
  if(_CUK_GPU)
    target_compile_definitions(${target} PRIVATE CUK__WITH_GPU $<$<STREQUAL:${_CUK_GPU},cuda>:CUK__WITH_CUDA>)
    target_include_directories(${target} BEFORE PRIVATE backend/gpu/${_CUK_GPU})
    target_link_libraries(${target} PRIVATE cudakernels::gpu_runtime)
  else()
    # As system headers they come after a project's own, which may have a cuda.h.
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${_CUK_DEVICE_DIR}/cpu/no_toolkit>")
  endif()
endfunction()

_cuk_add_runtime(runtime STATIC)
_cuk_add_runtime(shared_runtime SHARED)

_cuk_seal_shared_library(cudakernels_shared_runtime)
target_compile_definitions(cudakernels_shared_runtime PRIVATE CUK__BUILDING_SHARED_RUNTIME)
# The SOVERSION is CUK__TABLE_VERSION, so that a shared table keeps the runtime that it was built for.
set_target_properties(cudakernels_shared_runtime PROPERTIES VERSION 3.${PROJECT_VERSION} SOVERSION 3)

# A process has one runtime. So the shared one goes first on the link line, and static tables then use it too.
set(library "$<TARGET_LINKER_FILE:cudakernels::shared_runtime>")
if(MSVC)
  set(first "${library}" /include:cuk_launch)
elseif(WIN32)
  set(first LINKER:--whole-archive "${library}" LINKER:--no-whole-archive)
else()
  set(first LINKER:--push-state LINKER:--no-as-needed "${library}" LINKER:--pop-state)
endif()
list(TRANSFORM first REPLACE "^.+$" "$<HOST_LINK:\\0>")
target_link_options(cudakernels_shared_runtime INTERFACE ${first})
