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

# Sets `by_name` to those of the target's own options that are conditions on the language.
function(_cuk_find_options_by_name)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  set(by_name "")
  set(expression "")
  foreach(option IN LISTS options)
    # An expression that holds a list comes in pieces.
    list(APPEND expression "${option}")
    string(REGEX REPLACE "[^<]" "" opened "${expression}")
    string(REGEX REPLACE "[^>]" "" closed "${expression}")
    string(REPLACE < > opened "${opened}")
    if(opened STREQUAL closed OR NOT expression MATCHES "\\$<")
      if(expression MATCHES "\\$<COMPILE_LANG")
        list(APPEND by_name "${expression}")
      endif()
      set(expression "")
    endif()
  endforeach()
  return(PROPAGATE by_name)
endfunction()

# A C project's warning and language options mean nothing to a C++ or GPU compiler, or something else, and its fast math
# would part the CPU's answers from the GPU's. Options that the caller gives to a language by name pass whole.
function(_cuk_copy_options target glue)
  _cuk_find_options_by_name()
  set(for_c_alone [-/]W -pedantic -ansi "-std=(c|gnu)[0-9]" -std=iso /std:c[0-9] -fexcess-precision -O[a-z] -O$
                  -ffast-math -ffinite-math -funsafe-math /fp:fast)
  list(JOIN for_c_alone | for_c_alone)
  set(shared "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^(${for_c_alone})>")
  if(MSVC)
    # nvcc would take /utf-8 for a file.
    set(slashed "$<FILTER:${shared},INCLUDE,^/>")
    set(forwarded "$<FILTER:${shared},EXCLUDE,^/>;$<$<BOOL:${slashed}>:-Xcompiler=$<JOIN:${slashed},;-Xcompiler=>>")
    set(shared "$<IF:$<COMPILE_LANGUAGE:CUDA>,${forwarded},${shared}>")
    set(no_lto $<$<CXX_COMPILER_ID:MSVC>:$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>/GL->)
  else()
    set(no_lto $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>-fno-lto)
  endif()
  # objcopy cannot rename the symbols of an object that awaits link-time optimisation.
  target_compile_options(${glue} PRIVATE "${by_name}" "${shared}" ${no_lto})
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
