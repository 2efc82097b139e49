# Compiles a table's sources for one side, gpu or cpu, as the object library <target>.<side>.
# _cuk_add_glue and _cuk_isolate are parts of _cuk_add_library: they read its `target`, `table`, `dir` and `arg_*`.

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
  _cuk_isolate()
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
  set(shared_list "")
  if(side STREQUAL "cpu" AND format STREQUAL "elf")
    set(shared_list "${dir}/objects-$<CONFIG>/static_shared.txt")
    # By way of a copy, or else make would compile it after every edit.
    set(source "${dir}/objects-$<CONFIG>/static_shared.c")
    add_custom_command(OUTPUT "${source}" COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${shared_list}" "${source}"
                       DEPENDS ${outputs} COMMENT "" VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
      set_source_files_properties("${dir}/objects-${config}/static_shared.c" PROPERTIES COMPILE_OPTIONS -w)
    endforeach()
  endif()

  # In a file, since a hundred paths are too many for a Windows command line.
  set(manifest "${dir}/${side}-$<CONFIG>.cmake")
  set(settings "")
  foreach(name IN ITEMS inputs outputs format lister objcopy rename_sections table prefix side hip relocatable keep
                        shared_list)
    string(APPEND settings "set(${name} [==[${${name}}]==])\n")
  endforeach()
  file(GENERATE OUTPUT "${manifest}" CONTENT "${settings}")

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/IsolateObjects.cmake")
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" "-DMANIFEST=${manifest}" -P "${script}"
    DEPENDS ${glue} "${inputs}" "${manifest}" "${script}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ReadSymbols.cmake"
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/StaticShared.cmake"
    COMMENT "Isolating the ${side} symbols of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
endfunction()
