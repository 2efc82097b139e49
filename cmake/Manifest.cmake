# Writes what tools/ needs to know of a table. Each line is a key, a space and a value:
#   name, prefix, relocatable    the table's C name, and its arguments. id_suffix follows the ids of a shared table
#   table, object                the kernels.def; each object of the target
#   stem, cpu_stem               each source; each that is built for the CPU
#   folder, view                 where the generated files go
#   device                       the folder of our C++ headers
#   gpu, platform, cpu           the back ends
#   gpu_compiler, cpu_compiler   the compilers; cpu_compiler_id, system_flag and microsoft say how to talk to them
#   arithmetic_hooks, lockstep_hooks   whether the CPU's compiler has those
#   no_build_type                whether nothing asks for a build to debug
#   c_word                       a word of the command that preprocesses the table as C
#   c_option                     an option that the target gives its C file
include_guard(GLOBAL)

# Appends to `manifest` a line for each value of a generator expression.
function(_cuk_list_values key flag values)
  string(APPEND manifest "$<$<NOT:$<STREQUAL:${values},>>:${key} ${flag}$<JOIN:${values},\n${key} ${flag}>\n>")
  return(PROPAGATE manifest)
endfunction()

# The same for a list.
function(_cuk_list_words key)
  list(JOIN ARGN "\n${key} " words)
  string(APPEND manifest "${key} ${words}\n")
  return(PROPAGATE manifest)
endfunction()

# For a command that CMake does not write: all the flags that `target` gives the compiler of `language`.
function(_cuk_list_flags key language target)
  separate_arguments(words NATIVE_COMMAND "${CMAKE_${language}_COMPILER_ARG1} ${CMAKE_${language}_FLAGS}")
  if(CMAKE_${language}_COMPILER_TARGET AND CMAKE_${language}_COMPILE_OPTIONS_TARGET)
    list(APPEND words "${CMAKE_${language}_COMPILE_OPTIONS_TARGET}${CMAKE_${language}_COMPILER_TARGET}")
  endif()
  foreach(root IN ITEMS ${CMAKE_SYSROOT} ${CMAKE_SYSROOT_COMPILE})
    list(APPEND words "${CMAKE_${language}_COMPILE_OPTIONS_SYSROOT}${root}")
  endforeach()
  _cuk_list_words(${key} ${words})
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" name)
    separate_arguments(words NATIVE_COMMAND "${CMAKE_${language}_FLAGS_${name}}")
    string(REPLACE ">" "$<ANGLE-R>" words "${words}")
    string(APPEND manifest "$<$<CONFIG:${config}>:")
    _cuk_list_words(${key} ${words})
    string(APPEND manifest ">")
  endforeach()
  _cuk_list_values(${key} -D "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  _cuk_list_values(${key} -I "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  _cuk_list_values(${key} "" "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  _cuk_list_values(${key} SHELL: "$<TARGET_PROPERTY:${target},COMPILE_FLAGS>")
  return(PROPAGATE manifest)
endfunction()

# Part of _cuk_add_library. Each back end appends to _CUK_MANIFEST, which is written once the folder's flags are final.
function(_cuk_start_manifest)
  set(manifest "name ${table}\nprefix ${arg_PREFIX}\nid_suffix ${id_suffix}\nrelocatable $<BOOL:${arg_RELOCATABLE}>\n")
  string(APPEND manifest "table ${arg_TABLE}\nfolder ${folder}\nview ${view}\ndevice ${_CUK_DEVICE_DIR}/\n"
    "gpu ${_CUK_GPU}\nplatform ${_CUK_GPU_PLATFORM}\ncpu $<BOOL:${_CUK_CPU}>\nmicrosoft $<BOOL:${MSVC}>\n")
  _cuk_list_words(stem ${stems})
  _cuk_list_words(cpu_stem ${cpu_stems})
  _cuk_list_values(object "" "$<TARGET_OBJECTS:${target}>")
  set_target_properties(${target} PROPERTIES _CUK_MANIFEST "${manifest}" _CUK_FOLDER "${dir}")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_write_manifest [[${target}]])")
endfunction()

function(_cuk_write_manifest target)
  get_property(manifest TARGET ${target} PROPERTY _CUK_MANIFEST)
  get_property(dir TARGET ${target} PROPERTY _CUK_FOLDER)
  _cuk_list_values(c_option "" "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  _cuk_list_words(c_word "${CMAKE_C_COMPILER}")
  _cuk_list_flags(c_word C ${target})
  list(TRANSFORM CMAKE_C_STANDARD_INCLUDE_DIRECTORIES PREPEND -I OUTPUT_VARIABLE words)
  set(output "${dir}/rows-$<CONFIG>/rows.i")
  if(NOT MSVC)
    list(APPEND words -w -E -o "${output}")
  elseif(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
    list(APPEND words /nologo /std:c11 /P "/Fi${output}")
  else()
    list(APPEND words /w /P "/Fi${output}" --)
  endif()
  _cuk_list_words(c_word -DCUK__READ_BY_TOOL ${words} "${dir}/table.c")
  file(GENERATE OUTPUT "${dir}/rows-$<CONFIG>/manifest.txt" CONTENT "${manifest}" CONDITION $<COMPILE_LANGUAGE:C>
       TARGET ${target})
endfunction()
