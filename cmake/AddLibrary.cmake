# cudakernels_add_library, documented in docs/cmake.md.
# The build, or the installed package, sets _CUK_GPU (cuda, hip or empty), _CUK_GPU_PLATFORM, _CUK_CPU and _CUK_DEVICE_DIR.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/CpuGlue.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/GpuGlue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TableFiles.cmake")

# A macro, because a function cannot enable a language.
macro(cudakernels_add_library)
  enable_language(C CXX)
  _cuk_enable_gpu_language()
  _cuk_add_library(${ARGV})
endmacro()

function(_cuk_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED;RELOCATABLE" "TABLE;PREFIX" "SOURCES;GPU_SOURCES;HEADERS")
  _cuk_check_arguments()
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${target}.cudakernels")
  _cuk_write_table_files()

  if(arg_SHARED)
    add_library(${target} SHARED "${dir}/table.c")
  else()
    add_library(${target} STATIC "${dir}/table.c")
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${dir}/include>")
  target_compile_features(${target} PRIVATE c_std_11)
  target_link_libraries(${target} PUBLIC cudakernels::runtime)
  # Errors point at the row, an unnamed struct parameter is a member like any other, and the rest is not worth a warning.
  set_source_files_properties("${dir}/table.c" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "-w;$<$<C_COMPILER_ID:GNU>:-ftrack-macro-expansion=0;-fms-extensions>")

  set(objects "")
  if(gpu_glue)
    _cuk_add_glue(gpu "${gpu_glue}")
    _cuk_gpu_glue_options(${target}_gpu)
  endif()
  if(cpu_glue)
    _cuk_add_glue(cpu "${cpu_glue}")
    target_include_directories(${target}_cpu SYSTEM PRIVATE "${_CUK_DEVICE_DIR}/cpu/include")
    target_compile_definitions(${target}_cpu PRIVATE $<$<BOOL:${arg_RELOCATABLE}>:CUK__RELOCATABLE>)
    target_compile_options(${target}_cpu PRIVATE $<$<CXX_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>)
    if(COMMAND _cuk_cpu_glue_options)
      _cuk_cpu_glue_options(${target}_cpu)
    endif()
  endif()

  # The objects come in as plain files, so the target is C to CMake and a project with no other language can link it.
  # It therefore names the C++ runtime itself.
  target_sources(${target} PRIVATE ${objects})
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM cxx_runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  target_link_libraries(${target} PRIVATE ${cxx_runtime})

  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_finish_library [[${target}]] [[${dir}]] ${arg_RELOCATABLE})")
endfunction()

# Compiles one side's glue as the target is set to compile, then isolates its symbols. Appends to `objects`.
function(_cuk_add_glue side sources)
  set(glue ${target}_${side})
  add_library(${glue} OBJECT EXCLUDE_FROM_ALL ${sources})
  set(options "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  # A C project's warning and language options mean nothing to a C++ or GPU compiler, or something else.
  set(options "$<FILTER:${options},EXCLUDE,^(-W|/W|-pedantic|-std=(c|gnu)[0-9]|/std:c[0-9]|-flto)>")
  set_target_properties(${glue} PROPERTIES
    INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>;${_CUK_DEVICE_DIR}"
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
    COMPILE_OPTIONS "${options}"
    INTERPROCEDURAL_OPTIMIZATION OFF
    UNITY_BUILD OFF)
  target_compile_features(${glue} PRIVATE cxx_std_17)

  set(outputs "")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WLE)
    list(APPEND outputs "${dir}/objects-$<CONFIG>/${name}${CMAKE_C_OUTPUT_EXTENSION}")
  endforeach()
  if(side STREQUAL "cpu" AND _CUK_GPU)
    set(keep nothing)
  elseif(DEFINED arg_PREFIX)
    set(keep c_functions)
  else()
    set(keep strong)
  endif()
  # In a file, since a hundred paths are too many for a Windows command line.
  set(manifest "${dir}/${side}-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${manifest}" CONTENT "\
set(inputs [==[$<TARGET_OBJECTS:${glue}>]==])
set(output_dir [==[${dir}/objects-$<CONFIG>]==])
set(extension ${CMAKE_C_OUTPUT_EXTENSION})
set(nm [==[${CMAKE_NM}]==])
set(objcopy [==[${CMAKE_OBJCOPY}]==])
set(table ${table})
set(side ${side})
set(keep ${keep})
set(relocatable ${arg_RELOCATABLE})
")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/IsolateObjects.cmake")
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" "-DMANIFEST=${manifest}" -P "${script}"
    DEPENDS ${glue} "$<TARGET_OBJECTS:${glue}>" "${manifest}" "${script}"
    COMMENT "Isolating the ${side} symbols of ${target}"
    VERBATIM)
  set(objects ${objects} ${outputs} PARENT_SCOPE)
endfunction()

# At the end of the directory, when the caller has set the target's properties.
function(_cuk_finish_library target dir relocatable)
  foreach(glue IN ITEMS ${target}_gpu ${target}_cpu)
    if(NOT TARGET ${glue})
      continue()
    endif()
    foreach(property IN ITEMS CUDA_ARCHITECTURES HIP_ARCHITECTURES CUDA_STANDARD HIP_STANDARD CXX_STANDARD
                              POSITION_INDEPENDENT_CODE MSVC_RUNTIME_LIBRARY)
      get_property(value TARGET ${target} PROPERTY ${property})
      if(NOT "${value}" STREQUAL "")
        set_property(TARGET ${glue} PROPERTY ${property} "${value}")
      endif()
    endforeach()
    # Whatever makes a header for the target must run before its sources compile.
    get_property(prerequisites TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    if(prerequisites)
      add_dependencies(${glue} ${prerequisites})
    endif()
  endforeach()
  if(relocatable AND TARGET ${target}_gpu)
    _cuk_device_link(${target} "${dir}")
  endif()
endfunction()
