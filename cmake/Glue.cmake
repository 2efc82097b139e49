# Compiles a table's sources for one side, gpu or cpu, as the object library <target>.<side>, and adds the objects to
# the target. These are parts of _cuk_add_library: they read its `target`, `table`, `dir` and `arg_*`.
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

function(_cuk_add_glue side sources)
  set(glue ${target}.${side})
  add_library(${glue} OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${glue} PROPERTIES
    INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>;${_CUK_DEVICE_DIR}"
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
    COMPILE_OPTIONS ""
    CXX_SCAN_FOR_MODULES OFF
    INTERPROCEDURAL_OPTIMIZATION OFF
    UNITY_BUILD OFF)
  target_compile_features(${glue} PRIVATE cxx_std_17)
endfunction()

# Appends one side's lines to `manifest`, and its files to `inputs` and `outputs`.
function(_cuk_list_objects side)
  foreach(file IN LISTS ${side}_glue)
    get_filename_component(name "${file}" NAME_WLE)
    get_filename_component(stem "${file}" NAME_WE)
    string(TOLOWER "${stem}" key)
    get_filename_component(source "${_cuk_source_of_${key}}" NAME)
    string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" source "${source}")
    set(output "${dir}/objects-$<CONFIG>/${name}${CMAKE_C_OUTPUT_EXTENSION}")
    string(APPEND manifest "source ${source}\noutput ${output}\n")
    list(APPEND outputs "${output}")
  endforeach()
  string(APPEND manifest "input $<JOIN:${${side}_objects},\ninput >\n")
  list(APPEND inputs "${${side}_objects}")
  return(PROPAGATE manifest inputs outputs)
endfunction()

# The objects reach the target by way of tools/pass/isolate.h. They are <side>_objects, made by <side>_target.
function(_cuk_isolate)
  set(manifest "table ${table}\n")
  if(DEFINED arg_PREFIX)
    string(APPEND manifest "prefix ${arg_PREFIX}\n")
  endif()
  if(arg_RELOCATABLE)
    string(APPEND manifest "relocatable 1\n")
  endif()
  set(inputs "")
  set(outputs "")
  foreach(side IN ITEMS gpu cpu)
    if(${side}_glue)
      string(APPEND manifest "side ${side}\n")
      _cuk_list_objects(${side})
      list(APPEND inputs ${${side}_target})
    endif()
  endforeach()
  if(NOT outputs)
    return()
  endif()

  # In a file, since a hundred paths are too many for a Windows command line.
  set(file "${dir}/objects-$<CONFIG>/manifest.txt")
  file(GENERATE OUTPUT "${file}" CONTENT "${manifest}")
  _cuk_tool(pass tool)
  add_custom_command(OUTPUT ${outputs} COMMAND "${tool}" isolate "${file}"
    DEPENDS ${inputs} "${file}" cudakernels-pass.tool "${tool}"
    COMMENT "Isolating the symbols of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
endfunction()
