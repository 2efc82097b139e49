# How the host's C++ compiler builds a table's sources for the CPU back end. These are parts of _cuk_add_library.
include_guard(GLOBAL)

# Adds the manifest's lines about the compiler. Sets `system_flag`.
function(_cuk_describe_cpu_compiler)
  string(STRIP "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}" system_flag)
  if(NOT system_flag)
    set(system_flag -I)
  endif()

  set(arithmetic 0)
  set(lockstep 0)
  set(lacks "an integer division by zero ends the program, and a cast out of range can differ from a GPU's. ")
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(arithmetic 1)
    set(lacks "")
  endif()
  if(arithmetic AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 11 AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(lockstep 1)
  endif()
  if(NOT lockstep AND NOT _CUK_SAID_HOOKS)
    message(NOTICE "cudakernels: this C++ compiler lacks hooks that the CPU back end uses. On the CPU, ${lacks}"
                   "kernels that rely on a warp running in lockstep give wrong values. Add __syncwarp() to them.")
    set(_CUK_SAID_HOOKS ON CACHE INTERNAL "")
  endif()
  set_property(TARGET ${target} APPEND_STRING PROPERTY _CUK_MANIFEST "cpu_compiler ${CMAKE_CXX_COMPILER}
cpu_compiler_id ${CMAKE_CXX_COMPILER_ID}\nsystem_flag ${system_flag}
arithmetic_hooks ${arithmetic}\nlockstep_hooks ${lockstep}\n")
  if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-g")
    set_property(TARGET ${target} APPEND_STRING PROPERTY _CUK_MANIFEST "no_build_type $<STREQUAL:$<CONFIG>,>\n")
  endif()
  return(PROPAGATE system_flag)
endfunction()

# Sets `options`.
function(_cuk_list_cpu_options)
  # After our headers come the declarations of CUDA's host API: the toolkit's own, or else ours.
  set(options "${_CUK_DEVICE_DIR}/cpu/include")
  set(toolkit "")
  if(_CUK_GPU AND _CUK_GPU_PLATFORM STREQUAL "nvidia")
    set(toolkit -DCUK__WITH_TOOLKIT)
    foreach(folder IN LISTS CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES)
      list(APPEND options "${folder}" "${folder}/cccl") # CUDA 13 has Thrust there
    endforeach()
  else()
    list(APPEND options "${_CUK_DEVICE_DIR}/cpu/no_toolkit")
  endif()
  list(TRANSFORM options PREPEND ${system_flag})
  list(APPEND options ${toolkit} $<$<BOOL:${_CUK_GPU}>:-DCUK__BESIDE_GPU> $<$<BOOL:${arg_RELOCATABLE}>:-DCUK__RELOCATABLE>
    $<$<CXX_COMPILER_ID:GNU>:-ftrack-macro-expansion=0> # errors point at the row
    $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>        # nvcc is silent about an unrolling that it cannot do
    $<IF:$<CXX_COMPILER_ID:MSVC>,/GL-,-fno-lto>)        # an object that awaits LTO has no symbols to rename
  if(MSVC)
    # 4068 is an unknown pragma, such as unroll. threadIdx and its kin have no constructor for a guard to run.
    list(APPEND options /wd4068 /bigobj /Gy /Gw $<$<CXX_COMPILER_ID:MSVC>:/Zc:tlsGuards->)
    # The source pass writes generic lambdas, which need the standard's rules.
    list(APPEND options $<$<CXX_COMPILER_ID:MSVC>:/Zc:lambda>)
    if(system_flag MATCHES "external")
      list(APPEND options -external:W0)
    endif()
    return(PROPAGATE options)
  endif()
  list(APPEND options
    -fno-strict-aliasing # kernels read one buffer as several types
    -fno-math-errno      # a GPU has no errno, and setting it keeps a loop from being vectorised
    -fno-trapping-math   # nor does it trap, so arithmetic under `if (i < n)` can be vectorised too
    $<$<CXX_COMPILER_ID:GNU>:-fno-gcse> # it would keep threadIdx's address on each fiber's stack
    -Wno-unknown-pragmas
    -ffunction-sections -fdata-sections # so that kernels can be told from host code
    $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function,vptr>) # a C program's link lacks the runtime of these two
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # The first lets a kernel be inlined in a shared table; the second stops a large array at its stack's guard page.
    list(APPEND options -fno-semantic-interposition -fstack-clash-protection)
  else()
    list(APPEND options -fno-jump-tables) # MinGW gives all of them one section, which would join kernels to host code
  endif()
  return(PROPAGATE options)
endfunction()

function(_cuk_add_cpu_glue)
  _cuk_describe_cpu_compiler()
  _cuk_list_cpu_options()
  if(CMAKE_GENERATOR MATCHES "Visual Studio|NMake" OR (MSVC AND _CUK_AS_VISUAL_STUDIO))
    _cuk_compile_by_commands()
  else()
    _cuk_add_glue(CXX "${cpu_glue}" "${options}")
  endif()
endfunction()

# Visual Studio runs no compiler launcher, and NMake hides the command from it. There custom commands compile the
# sources, with the options that CMake would have given.
function(_cuk_compile_by_commands)
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(runtime "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},MSVC_RUNTIME_LIBRARY>>")
  set(runtime "$<IF:$<BOOL:${runtime}>,${runtime},${CMAKE_MSVC_RUNTIME_LIBRARY_DEFAULT}>")
  list(TRANSFORM CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES PREPEND ${system_flag} OUTPUT_VARIABLE standard_folders)
  set(manifest "")
  _cuk_list_words(cpu_word ${options} ${standard_folders} -nologo -TP "$<$<CONFIG:Debug,RelWithDebInfo>:-Z7>"
    "-std:c++$<IF:$<STREQUAL:${standard},20>,20,$<IF:$<IN_LIST:${standard},23$<SEMICOLON>26>,latest,17>>"
    "$<$<STREQUAL:${runtime},MultiThreaded>:-MT>$<$<STREQUAL:${runtime},MultiThreadedDebug>:-MTd>"
    "$<$<STREQUAL:${runtime},MultiThreadedDLL>:-MD>$<$<STREQUAL:${runtime},MultiThreadedDebugDLL>:-MDd>")
  set_property(TARGET ${target} PROPERTY _CUK_CPU_WORDS "${manifest}")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_write_cpu_words [[${target}]] [[${folder}/cpu.txt]])")
  foreach(source IN LISTS cpu_glue)
    get_filename_component(name "${source}" NAME)
    set(object "${folder}/${name}${CMAKE_C_OUTPUT_EXTENSION}")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${tool}" compile "${folder}/manifest.txt" "${CMAKE_CXX_COMPILER}" "--options-from=${folder}/cpu.txt"
              "--dependencies=${object}.d" "-Fo${object}" "${source}"
      DEPENDS "${source}" "${folder}/cpu.txt" "${folder}/cuk__table.h" "${tool}"
      DEPFILE "${object}.d"
      COMMENT "Compiling ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${object}")
    set_property(TARGET ${target} APPEND_STRING PROPERTY _CUK_MANIFEST "object ${object}\n")
  endforeach()
endfunction()

function(_cuk_write_cpu_words target file)
  set(manifest "")
  _cuk_list_flags(cpu_word CXX ${target})
  # Commands that run side by side cannot share a .pdb file.
  string(REGEX REPLACE "cpu_word [-/]Z[iI]\n" "cpu_word -Z7\n" manifest "${manifest}")
  get_property(own TARGET ${target} PROPERTY _CUK_CPU_WORDS)
  file(GENERATE OUTPUT "${file}" CONTENT "${manifest}${own}" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET ${target})
endfunction()
