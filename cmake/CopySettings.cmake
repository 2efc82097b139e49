# Gives a table's glue what the caller has set on the table's target.

function(_cuk_copy_properties target glue)
  foreach(property IN ITEMS
          CUDA_ARCHITECTURES HIP_ARCHITECTURES CUDA_STANDARD HIP_STANDARD CXX_STANDARD CXX_EXTENSIONS
          POSITION_INDEPENDENT_CODE MSVC_RUNTIME_LIBRARY COMPILE_WARNING_AS_ERROR)
    get_property(value TARGET ${target} PROPERTY ${property})
    if(NOT "${value}" STREQUAL "")
      set_property(TARGET ${glue} PROPERTY ${property} "${value}")
    endif()
  endforeach()
  get_property(visibility TARGET ${target} PROPERTY C_VISIBILITY_PRESET)
  if(visibility)
    foreach(language IN ITEMS CXX CUDA HIP)
      set_property(TARGET ${glue} PROPERTY ${language}_VISIBILITY_PRESET ${visibility})
    endforeach()
  endif()
endfunction()

# Of the target's own options, sets `by_name` to the conditions on the language, and `plain` to those with no condition.
function(_cuk_sort_options)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  set(by_name "")
  set(plain "")
  set(whole "")
  foreach(piece IN LISTS options)
    # An expression that holds a list comes in pieces.
    list(APPEND whole "${piece}")
    string(REGEX REPLACE "[^<]" "" opened "${whole}")
    string(REGEX REPLACE "[^>]" "" closed "${whole}")
    string(REPLACE < > opened "${opened}")
    if(NOT whole MATCHES "\\$<")
      list(APPEND plain "${whole}")
    elseif(NOT opened STREQUAL closed)
      continue()
    elseif(whole MATCHES "\\$<COMPILE_LANG")
      list(APPEND by_name "${whole}")
    endif()
    set(whole "")
  endforeach()
  return(PROPAGATE by_name plain)
endfunction()

# A C project's warning and language options mean nothing to a C++ or GPU compiler, or something else, and its fast math
# would part the CPU's answers from the GPU's. Options that the caller gives to a language by name pass whole.
function(_cuk_copy_options target glue)
  _cuk_sort_options()
  set(unfit [-/]W -pedantic -ansi "-std=(c|gnu)[0-9]" -std=iso /std:c[0-9] -fexcess-precision -O[a-z] -O$
            -ffast-math -ffinite-math -funsafe-math /fp:fast)
  list(JOIN unfit | unfit)
  set(for_host "")
  if(glue MATCHES "gpu$" AND _CUK_GPU_PLATFORM STREQUAL "nvidia")
    set(for_host -Xcompiler=)
  endif()

  set(forwarded "")
  if(MSVC AND for_host)
    # nvcc would take /utf-8 for a file.
    list(FILTER plain EXCLUDE REGEX "^(${unfit}|[^/])")
    list(TRANSFORM plain PREPEND ${for_host} OUTPUT_VARIABLE forwarded)
    string(APPEND unfit "|/")
  endif()
  target_compile_options(${glue} PRIVATE
    "${by_name}" ${forwarded} "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^(${unfit})>")

  # objcopy cannot rename the symbols of an object that awaits link-time optimisation.
  target_compile_options(${glue} PRIVATE ${for_host}$<IF:$<CXX_COMPILER_ID:MSVC>,/GL-,-fno-lto>)
endfunction()

# Whatever makes a header for the target must run before its sources compile.
function(_cuk_copy_dependencies target glue)
  get_property(prerequisites TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "^cudakernels::")
  foreach(prerequisite IN LISTS prerequisites libraries)
    if(TARGET "${prerequisite}")
      add_dependencies(${glue} ${prerequisite})
    endif()
  endforeach()
endfunction()
