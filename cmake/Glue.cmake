# Compiles a table's sources for one side, gpu or cpu, as the object library <target>_<side>.
# _cuk_add_glue and _cuk_isolate are parts of _cuk_add_library: they read its `target`, `table`, `dir` and `arg_*`.

function(_cuk_add_glue side sources)
  set(glue ${target}_${side})
  add_library(${glue} OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${glue} PROPERTIES
    INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>;${_CUK_DEVICE_DIR}"
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
    COMPILE_OPTIONS ""
    INTERPROCEDURAL_OPTIMIZATION OFF
    UNITY_BUILD OFF)
  target_compile_features(${glue} PRIVATE cxx_std_17)
  _cuk_isolate()
endfunction()

# Gives the glue what the caller has set on the target.
function(_cuk_copy_settings target glue)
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

  # A C project's warning and language options mean nothing to a C++ or GPU compiler, or something else. Those that the
  # caller gives to a language by name pass whole.
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  string(REGEX MATCHALL ";\\$<\\$<COMPILE_LANG[^<>]*>:[^<>]*>" by_name ";${options}")
  set(for_c_alone "^([-/]W|-pedantic|-ansi|-std=(c|gnu)[0-9]|/std:c[0-9]|-flto|/GL$)")
  target_compile_options(${glue} PRIVATE
    "${by_name}" "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,${for_c_alone}>")

  # Whatever makes a header for the target must run before its sources compile.
  get_property(prerequisites TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "^cudakernels::")
  foreach(prerequisite IN LISTS prerequisites libraries)
    if(TARGET "${prerequisite}")
      add_dependencies(${glue} ${prerequisite})
    endif()
  endforeach()
endfunction()

# Sets `format`, `lister`, `objcopy` and `rename_sections`, for IsolateObjects.cmake.
function(_cuk_find_object_tools)
  set(format elf)
  set(lister "${CMAKE_NM}")
  set(objcopy "${CMAKE_OBJCOPY}")
  set(rename_sections FALSE)
  if(MSVC)
    # Visual Studio installs these with its "C++ Clang tools", in VC/Tools/Llvm.
    get_filename_component(compiler_folder "${CMAKE_C_COMPILER}" DIRECTORY)
    set(places HINTS "${compiler_folder}" "${compiler_folder}/../../../../../Llvm/x64/bin" "$ENV{ProgramFiles}/LLVM/bin")
    find_program(CUDAKERNELS_OBJDUMP llvm-objdump ${places})
    find_program(CUDAKERNELS_OBJCOPY llvm-objcopy ${places})
    set(format coff)
    set(lister "${CUDAKERNELS_OBJDUMP}")
    set(objcopy "${CUDAKERNELS_OBJCOPY}")
  elseif(WIN32)
    set(format coff)
    set(lister "${CMAKE_OBJDUMP}")
    if(NOT objcopy MATCHES "llvm-objcopy")
      set(rename_sections TRUE)
    endif()
  endif()
  if(NOT lister OR NOT objcopy)
    _cuk_refuse("it needs binutils, or with MSVC llvm-objdump and llvm-objcopy (Visual Studio's C++ Clang tools)")
  endif()
  return(PROPAGATE format lister objcopy rename_sections)
endfunction()

# Adds the glue's objects to the target, by way of IsolateObjects.cmake.
function(_cuk_isolate)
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
    set(keep host_code)
  endif()
  set(hip FALSE)
  if(side STREQUAL "gpu" AND _CUK_GPU_PLATFORM STREQUAL "amd")
    set(hip TRUE)
  endif()
  set(inputs "$<TARGET_OBJECTS:${glue}>")
  set(prefix "${arg_PREFIX}")
  set(relocatable ${arg_RELOCATABLE})
  _cuk_find_object_tools()

  # In a file, since a hundred paths are too many for a Windows command line.
  set(manifest "${dir}/${side}-$<CONFIG>.cmake")
  set(settings "")
  foreach(name IN ITEMS inputs outputs format lister objcopy rename_sections table prefix side hip relocatable keep)
    string(APPEND settings "set(${name} [==[${${name}}]==])\n")
  endforeach()
  file(GENERATE OUTPUT "${manifest}" CONTENT "${settings}")

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/IsolateObjects.cmake")
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" "-DMANIFEST=${manifest}" -P "${script}"
    DEPENDS ${glue} "${inputs}" "${manifest}" "${script}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ReadSymbols.cmake"
    COMMENT "Isolating the ${side} symbols of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
endfunction()
