# Run at build time: copies one side's objects of a table, with the symbols that they should not share renamed.
#
# A source is compiled twice into one archive, and nvcc's object already defines each kernel's name, as a host stub.
# Two sources may also give one inline function two bodies: a GPU keeps them apart, and the host's linker would not.
#
# The MANIFEST sets inputs, outputs, format (elf or coff), lister, objcopy, rename_sections, table, prefix, side, hip,
# relocatable, shared_list (see StaticShared.cmake), and what to `keep`:
#   nothing      the CPU's copy, beside a GPU's
#   host_code    all but inline functions, templates and what two sources define
#   c_functions  only functions with C linkage that are not kernels, so that tables with a PREFIX never meet
cmake_minimum_required(VERSION 3.25)
include("${MANIFEST}")
include("${CMAKE_CURRENT_LIST_DIR}/ReadSymbols.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StaticShared.cmake")

# Reads object `n`'s symbols into <kind>_<n>, and notes the rows and the names that it defines.
macro(survey n object)
  cmake_language(CALL read_${format}_symbols "${${object}}")
  foreach(kind IN LISTS symbol_kinds ITEMS inline_sections)
    set(${kind}_${n} "${${kind}}")
  endforeach()
  foreach(name IN LISTS functions)
    set("definer_of_${name}" ${n})
  endforeach()
  foreach(name IN LISTS functions data)
    if(name MATCHES "^cuk__${table}_${side}_KERNEL_(.*)")
      set(is_row_${CMAKE_MATCH_1} TRUE)
    elseif(DEFINED "is_defined_${name}" AND NOT relocatable)
      set("is_repeated_${name}" TRUE)
    endif()
    set("is_defined_${name}" TRUE)
  endforeach()
endmacro()

# Moves object `n`'s `extern __shared__` arrays from undefined_<n> to dynamic_shared_<n>. They are its undefined
# thread-local variables, but for those of a compiler's runtime, and those that a RELOCATABLE table defines.
function(find_dynamic_shared n)
  set(names ${undefined_thread_locals_${n}})
  list(FILTER names EXCLUDE REGEX "^(__emutls_v\\.)?(_ZN?St|cuk__|__(gcov|llvm|sancov|safestack|[a-z]+san)_)")
  list(REMOVE_ITEM names _Init_thread_epoch __tls_guard)
  if(relocatable)
    foreach(other IN LISTS numbers)
      list(REMOVE_ITEM names "" ${thread_locals_${other}})
    endforeach()
  endif()
  list(REMOVE_ITEM undefined_${n} "" ${names})
  set(dynamic_shared_${n} "${names}")
  return(PROPAGATE undefined_${n} dynamic_shared_${n})
endfunction()

# A source has its own threadIdx, so a device function in another would read the wrong one. nvcc refuses the call too,
# but can tell it from a call between host functions.
function(refuse_calls_between_sources n)
  foreach(name IN LISTS undefined_${n})
    if(DEFINED "definer_of_${name}" AND NOT name MATCHES "^cuk__")
      list(GET outputs ${n} ${definer_of_${name}} pair)
      list(TRANSFORM pair REPLACE "^.*/([^.]*)[^/]*$" "\\1")
      list(JOIN pair " calls ${name}, which is in " call)
      message(FATAL_ERROR "The source ${call}. For calls between sources, add RELOCATABLE to cudakernels_add_library.")
    endif()
  endforeach()
endfunction()

# Sets `hidden` to those of object `n`'s definitions that are to be renamed.
function(choose_hidden n)
  set(hidden ${inline_functions_${n}} ${thread_locals_${n}})
  # nvcc gives an unnamed namespace a name. A HIP template kernel is known by an inline variable.
  foreach(name IN LISTS functions_${n} data_${n} inline_data_${n})
    if(keep STREQUAL "nothing" OR name MATCHES "_GLOBAL__N_" OR DEFINED "is_repeated_${name}")
      list(APPEND hidden "${name}")
    endif()
  endforeach()
  if(hip)
    list(APPEND hidden ${inline_data_${n}})
  endif()
  if(keep STREQUAL "c_functions")
    foreach(name IN LISTS functions_${n})
      if(name MATCHES "^(_Z|\\?|__device_stub_)" OR DEFINED "is_row_${name}")
        list(APPEND hidden "${name}")
      endif()
    endforeach()
    # The device link refers to nvcc's own names.
    list(FILTER data_${n} EXCLUDE REGEX "^(${prefix}launch_|__fatbinwrap|__nv)")
    list(APPEND hidden ${data_${n}} ${inline_data_${n}})
  endif()
  list(FILTER hidden EXCLUDE REGEX "^(__emutls_.\\.)?cuk__")
  list(REMOVE_DUPLICATES hidden)
  return(PROPAGATE hidden)
endfunction()

# GNU ld tells COFF's inline definitions apart by their sections' names. Appends to `renames` and `options`.
function(rename_inline_sections n)
  foreach(section IN LISTS inline_sections_${n})
    string(REGEX REPLACE "^[^$]*\\$((unlikely|hot|startup)\\$)?" "" name "${section}")
    if(DEFINED "new_name_of_${name}")
      string(APPEND renames "${section} ${section}${suffix_${n}}\n")
      string(APPEND options "--rename-section ${section}=${section}${suffix_${n}}\n")
    endif()
  endforeach()
  return(PROPAGATE renames options)
endfunction()

function(copy_renamed n input output)
  # objcopy refuses an empty file of renames.
  set(renames "# old new\n")
  foreach(name IN LISTS hidden_${n})
    string(APPEND renames "${name} ${name}${suffix_${n}}\n")
  endforeach()
  foreach(name IN LISTS undefined_${n})
    # A name that two sources define stands for neither in a third, which then fails to link.
    if(DEFINED "new_name_of_${name}" AND NOT DEFINED "is_repeated_${name}")
      string(APPEND renames "${name} ${new_name_of_${name}}\n")
    endif()
  endforeach()
  get_filename_component(folder "${output}" DIRECTORY)
  get_filename_component(file "${output}" NAME)
  set(options "--redefine-syms=${file}.renames\n")
  if(rename_sections)
    rename_inline_sections(${n})
  endif()
  if(shared_list)
    expose_static_shared(${n} "${input}")
  endif()
  file(WRITE "${output}.renames" "${renames}")
  file(WRITE "${output}.options" "${options}")
  execute_process(COMMAND "${objcopy}" "@${file}.options" "${input}" "${output}"
                  WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
  return(PROPAGATE static_shared)
endfunction()

# Every `extern __shared__` array is the one arena. objcopy takes only one symbol to a name at a time.
function(bind_dynamic_shared n object)
  foreach(name IN LISTS dynamic_shared_${n})
    string(REGEX MATCH "^__emutls_v\\." emulated "${name}")
    execute_process(COMMAND "${objcopy}" "--redefine-sym=${name}=${emulated}cuk__cpu_dynamic_shared" "${object}"
                    COMMAND_ERROR_IS_FATAL ANY)
    set(uses_arena TRUE PARENT_SCOPE)
  endforeach()
endfunction()

set(numbers "")
foreach(input IN LISTS inputs)
  list(LENGTH numbers n)
  list(APPEND numbers ${n})
  survey(${n} input)
endforeach()

# All the definitions first, since an object may refer to another's.
foreach(n IN LISTS numbers)
  set(suffix_${n} ".${side}_${table}")
  if(NOT relocatable)
    string(APPEND suffix_${n} ".${n}")
  endif()
  if(side STREQUAL "cpu")
    find_dynamic_shared(${n})
  endif()
  if(side STREQUAL "cpu" AND NOT keep STREQUAL "nothing" AND NOT relocatable)
    refuse_calls_between_sources(${n})
  endif()
  choose_hidden(${n})
  set(hidden_${n} "${hidden}")
  foreach(name IN LISTS hidden)
    set("new_name_of_${name}" "${name}${suffix_${n}}")
  endforeach()
endforeach()

foreach(n input output IN ZIP_LISTS numbers inputs outputs)
  copy_renamed(${n} "${input}" "${output}")
  bind_dynamic_shared(${n} "${output}")
endforeach()

if(shared_list)
  write_static_shared("${shared_list}")
endif()

# The arena is the last object. A shared library would take it though unused, and every thread would pay for it.
if(side STREQUAL "cpu" AND format STREQUAL "elf" AND NOT uses_arena)
  list(GET outputs -1 arena)
  execute_process(COMMAND "${objcopy}" --strip-all --only-section=.note* "${arena}" COMMAND_ERROR_IS_FATAL ANY)
endif()
