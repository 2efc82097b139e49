# cudakernels_add_library, documented in docs/cmake.md. The build, or the installed package, sets _CUK_GPU (cuda, hip
# or empty), _CUK_GPU_PLATFORM, _CUK_CPU and _CUK_DEVICE_DIR.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/CopySettings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CpuGlue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Glue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GpuGlue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PrepareTable.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SourcePass.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TableFiles.cmake")

# A macro, because a function cannot enable a language.
macro(cudakernels_add_library)
  if(DEFINED CMAKE_CURRENT_FUNCTION)
    _cuk_require_languages()
  else()
    cudakernels_enable_languages()
  endif()
  _cuk_add_library(${ARGV})
endmacro()

macro(cudakernels_enable_languages)
  enable_language(C CXX)
  _cuk_enable_gpu_language()
endmacro()

function(_cuk_require_languages)
  if(NOT CMAKE_CXX_COMPILER_LOADED OR (_CUK_GPU AND NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_HIP_COMPILER_LOADED))
    message(FATAL_ERROR "cudakernels_add_library is called in a function, where CMake cannot enable the kernels' "
                        "languages. Call cudakernels_enable_languages() first, outside any function.")
  endif()
endfunction()

function(_cuk_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED;RELOCATABLE" "TABLE;PREFIX" "SOURCES;GPU_SOURCES;HEADERS")
  _cuk_check_arguments()
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${target}.cudakernels")
  _cuk_write_table_files()

  if(arg_SHARED)
    add_library(${target} SHARED "${dir}/table.c")
    target_link_libraries(${target} PUBLIC cudakernels::shared_runtime)
    _cuk_seal_shared_library(${target})
  else()
    add_library(${target} STATIC "${dir}/table.c")
    target_link_libraries(${target} PUBLIC cudakernels::runtime)
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${dir}/include>")
  target_compile_features(${target} PRIVATE c_std_11)
  # Errors point at the row, and nothing is worth a warning.
  set_source_files_properties("${dir}/table.c" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "-w;$<$<C_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>")

  if(generated_inputs)
    add_custom_target(${target}.inputs DEPENDS ${generated_inputs})
    add_dependencies(${target} ${target}.inputs)
  endif()
  _cuk_prepare_table()
  set(cpu_target "")
  if(gpu_glue)
    _cuk_add_glue(gpu "${gpu_glue}")
    _cuk_gpu_glue_options(${target}.gpu)
    _cuk_examine_sources(${target}.gpu)
    _cuk_keep_definitions_whole(${target}.gpu)
    set(gpu_target ${target}.gpu)
    set(gpu_objects "$<TARGET_OBJECTS:${target}.gpu>")
  endif()
  if(cpu_glue)
    _cuk_add_glue(cpu "${cpu_glue}")
    target_compile_definitions(${target}.cpu PRIVATE $<$<BOOL:${arg_RELOCATABLE}>:CUK__RELOCATABLE>)
    target_compile_options(${target}.cpu PRIVATE $<$<CXX_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>)
    # nvcc optimises kernels with no build type, so the CPU's must not be many times slower for want of one.
    if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-[Og]")
      target_compile_options(${target}.cpu PRIVATE $<$<STREQUAL:$<CONFIG>,>:-O3>)
    endif()
    _cuk_cpu_glue_options(${target}.cpu)
    _cuk_add_source_pass(${target}.cpu)
  endif()
  _cuk_isolate()
  _cuk_link_cxx_runtime()

  # The caller goes on to set the target's properties. Only this directory can add a command to the target.
  if(arg_RELOCATABLE AND gpu_glue)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_finish_relocatable [[${target}]])")
  endif()
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL _cuk_copy_settings [[${target}]])")
endfunction()

# Sets `libraries` and `folders` to what the C++ compiler links and the C compiler does not.
function(_cuk_find_cxx_runtime)
  set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  set(folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  list(REMOVE_ITEM libraries "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM folders "" ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  return(PROPAGATE libraries folders)
endfunction()

# The kernels come in as plain objects, so that a project with no language but C can link the target.
function(_cuk_link_cxx_runtime)
  _cuk_find_cxx_runtime()
  target_link_libraries(${target} PRIVATE ${libraries})
  foreach(folder IN LISTS folders)
    target_link_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()

# A shared library of ours exports only what is marked, and stays loaded: the runtime has threads, and remembers kernels.
function(_cuk_seal_shared_library target)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(${target} PRIVATE "LINKER:-z,nodelete" "LINKER:--exclude-libs,ALL"
                        "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  endif()
endfunction()

function(_cuk_finish_relocatable target)
  _cuk_copy_properties(${target} ${target}.gpu)
  _cuk_device_link(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}.cudakernels")
endfunction()
