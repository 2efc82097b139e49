# Part of IsolateObjects.cmake, for the CPU's ELF objects: lists a table's static __shared__ variables in a C file, so
# that check mode can fill them with garbage. They are the thread-local variables that are neither ours nor a guard.

set(not_shared "cuk__|^(\\.|_ZGV|__tls_guard )|^(_ZL[0-9]+)?(threadIdx|blockIdx|blockDim|gridDim)[. ]")
set(find_static_shared "cuk__${table}_find_static_shared")

# Appends object `n`'s variables to `static_shared`, as "name bytes", and to `renames` and `options` what lets another
# object refer to them.
function(expose_static_shared n object)
  string(APPEND renames "cuk__cpu_find_static_shared ${find_static_shared}\n")
  read_elf_thread_local_sizes("${object}")
  list(FILTER sizes EXCLUDE REGEX "${not_shared}")
  foreach(entry IN LISTS sizes)
    string(REGEX MATCH "^([^ ]+) (.*)" matched "${entry}")
    set(name "${CMAKE_MATCH_1}")
    if(name IN_LIST thread_locals_${n})
      set(new_name "${name}${suffix_${n}}")
    else()
      set(new_name "${name}.${side}_${table}.${n}")
      string(APPEND renames "${name} ${new_name}\n")
      # GNU's objcopy goes by the new name, and LLVM's by the old.
      string(APPEND options "--globalize-symbol=${name} --globalize-symbol=${new_name}\n")
    endif()
    list(APPEND static_shared "${new_name} ${CMAKE_MATCH_2}")
  endforeach()
  return(PROPAGATE renames options static_shared)
endfunction()

function(write_static_shared file)
  set(index 0)
  list(REMOVE_DUPLICATES static_shared)
  foreach(entry IN LISTS static_shared)
    string(REGEX MATCH "^([^ ]+) (.*)" matched "${entry}")
    string(APPEND declarations "extern _Thread_local char cuk__shared_${index}[] __asm__(\"${CMAKE_MATCH_1}\") CUK__HIDDEN;\n")
    string(APPEND cases "    case ${index}: return *bytes = ${CMAKE_MATCH_2}, cuk__shared_${index};\n")
    math(EXPR index "${index} + 1")
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/static_shared.c.in" "${file}" @ONLY)
endfunction()
