# Run at build time: copies one side's objects of a table, with the symbols that they should not share renamed.
#
# A source is compiled twice into one archive, and nvcc's object already defines each kernel's name, as a host stub.
# Two sources may also give one inline function two bodies: a GPU keeps them apart, and the host's linker would not.
#
# The MANIFEST sets inputs, output_dir, extension, nm, objcopy, table, side, relocatable, and what to `keep`:
#   nothing      the CPU's copy, beside a GPU's
#   strong       all but inline functions and templates
#   c_functions  of those, only what has C linkage and is not a kernel, so that tables with a PREFIX never meet
cmake_minimum_required(VERSION 3.25)
include("${MANIFEST}")

# Sets `symbols` to entries of the form name|class|type.
function(read_symbols object)
  execute_process(COMMAND "${nm}" --format=sysv "${object}" OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE " *\\|[0-9a-f ]*\\| *([A-Za-z?]) *\\| *([A-Z]*)[^\n]*" "|\\1|\\2" listing "${listing}")
  # Class n is the signature of a constructor's COMDAT group.
  string(REGEX MATCHALL "[^\n]+\\|[A-Znu]\\|[A-Z]*" symbols "${listing}")
  list(FILTER symbols EXCLUDE REGEX "^(cuk__|\\.)")
  return(PROPAGATE symbols)
endfunction()

# Sets `hidden`.
function(decide name class type)
  set(hidden FALSE)
  if(keep STREQUAL "nothing" OR class MATCHES "[Wn]" OR (class MATCHES "[Vu]" AND "${type}${name}" MATCHES "^TLS|cuk__"))
    set(hidden TRUE)
  elseif(keep STREQUAL "c_functions" AND (name MATCHES "^(_Z|\\?|__device_stub_)" OR DEFINED row_${name}))
    set(hidden TRUE)
  endif()
  return(PROPAGATE hidden)
endfunction()

if(keep STREQUAL "c_functions")
  foreach(object IN LISTS inputs)
    execute_process(COMMAND "${nm}" "${object}" OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "cuk__${table}_${side}_[A-Za-z0-9_]+" rows "${listing}")
    foreach(row IN LISTS rows)
      string(REGEX REPLACE "^cuk__${table}_${side}_(KERNEL|VARIABLE)_" "" row "${row}")
      set(row_${row} TRUE)
    endforeach()
  endforeach()
endif()

# First every definition, since an object may refer to another's.
foreach(object IN LISTS inputs)
  get_filename_component(stem "${object}" NAME_WE)
  set(suffix ".${side}_${table}_${stem}")
  if(relocatable)
    set(suffix ".${side}_${table}")
  endif()
  read_symbols("${object}")
  foreach(symbol IN LISTS symbols)
    string(REGEX MATCH "^(.*)\\|(.)\\|(.*)$" symbol "${symbol}")
    set(name "${CMAKE_MATCH_1}")
    set(class "${CMAKE_MATCH_2}")
    set(type "${CMAKE_MATCH_3}")
    if(class STREQUAL "U")
      list(APPEND undefined_${stem} "${name}")
      set("type_of_${name}" "${type}")
      continue()
    endif()
    decide("${name}" "${class}" "${type}")
    if(hidden)
      string(APPEND renames_${stem} "${name} ${name}${suffix}\n")
      set("new_name_of_${name}" "${name}${suffix}")
    endif()
  endforeach()
endforeach()

file(MAKE_DIRECTORY "${output_dir}")
foreach(object IN LISTS inputs)
  get_filename_component(stem "${object}" NAME_WE)
  get_filename_component(name "${object}" NAME)
  string(REGEX REPLACE "(\\.cu|\\.cpp)?\\.[a-z]+$" "${extension}" name "${name}")
  set(output "${output_dir}/${name}")

  set(dynamic_shared "")
  foreach(name IN LISTS undefined_${stem})
    if(DEFINED "new_name_of_${name}")
      string(APPEND renames_${stem} "${name} ${new_name_of_${name}}\n")
    elseif(side STREQUAL "cpu" AND "${type_of_${name}}" STREQUAL "TLS" AND NOT name MATCHES "^_ZN?St|cuk__")
      list(APPEND dynamic_shared "${name}")
    endif()
  endforeach()

  # objcopy refuses an empty file of renames.
  file(WRITE "${output}.renames" "# old new\n${renames_${stem}}")
  execute_process(COMMAND "${objcopy}" "--redefine-syms=${output}.renames" "${object}" "${output}"
                  COMMAND_ERROR_IS_FATAL ANY)
  # Every `extern __shared__` array is the one arena. objcopy takes only one symbol to a name at a time.
  foreach(name IN LISTS dynamic_shared)
    execute_process(COMMAND "${objcopy}" "--redefine-sym=${name}=cuk__cpu_dynamic_shared" "${output}"
                    COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endforeach()
