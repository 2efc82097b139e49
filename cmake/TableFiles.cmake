# Checks the arguments of cudakernels_add_library, and writes a table's generated files.
# These are parts of _cuk_add_library: they read its `target`, `dir` and `arg_*`.

function(_cuk_refuse reason)
  message(FATAL_ERROR "cudakernels_add_library(${target}): ${reason}")
endfunction()

# CMake does not escape a colon for make. It writes the paths inside the build folder as relative ones.
function(_cuk_check_for_make path)
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${path}" is_relative)
  if(path MATCHES "/.*:" AND NOT is_relative AND CMAKE_GENERATOR MATCHES "Makefiles")
    _cuk_refuse("make cannot take the ':' in the path ${path}. Rename it, or use CMAKE_GENERATOR=Ninja")
  endif()
endfunction()

# Makes the paths in arg_<keyword> absolute, as add_library would, and appends to `generated_inputs`.
function(_cuk_resolve_paths keyword)
  set(paths "")
  foreach(given IN LISTS arg_${keyword})
    get_filename_component(path "${given}" ABSOLUTE)
    get_filename_component(built "${given}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_source_file_property(generated "${built}" GENERATED)
    if(generated OR (EXISTS "${built}" AND NOT EXISTS "${path}"))
      set(path "${built}")
    endif()
    _cuk_check_for_make("${path}")
    if(path MATCHES "[\"\n]")
      _cuk_refuse("an #include cannot name the ${keyword} path ${path}, which holds a quote or a line break")
    elseif(path MATCHES "\\$<")
      _cuk_refuse("${keyword} takes no generator expression, such as ${given}. Choose the files with if()")
    elseif(generated)
      list(APPEND generated_inputs "${path}")
    elseif(NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
      _cuk_refuse("${keyword} names ${path}, which is not a file")
    else()
      file(READ "${path}" mark LIMIT 2 HEX)
      if(mark MATCHES "^(fffe|feff|..00|00..)$")
        _cuk_refuse("${path} is saved as UTF-16 or UTF-32, which compilers do not read. Save it as UTF-8")
      endif()
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(arg_${keyword} "${paths}")
  return(PROPAGATE arg_${keyword} generated_inputs)
endfunction()

macro(_cuk_check_arguments)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    _cuk_refuse("unknown argument '${arg_UNPARSED_ARGUMENTS}'. The keywords are TABLE, SOURCES, GPU_SOURCES, HEADERS, \
PREFIX, SHARED and RELOCATABLE")
  elseif(NOT DEFINED arg_TABLE)
    _cuk_refuse("TABLE is missing: it names the kernels.def")
  elseif(NOT DEFINED arg_SOURCES AND NOT DEFINED arg_GPU_SOURCES)
    _cuk_refuse("SOURCES is missing or empty: it names the .cu files")
  elseif(DEFINED arg_PREFIX AND NOT arg_PREFIX MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    _cuk_refuse("the PREFIX '${arg_PREFIX}' is not the start of a C identifier")
  elseif(EXISTS "${_CUK_DEVICE_DIR}/cpu/include/${target}.h" OR
         target MATCHES "^(builtin_types|cuda|cuda_runtime|cuda_runtime_api|driver_types)$" OR
         target MATCHES "^(complex|errno|features|float|limits|locale|math|sched|signal|strings?|threads|time)$")
    _cuk_refuse("its header would hide the system's <${target}.h>. Give the target another name")
  endif()
  _cuk_check_for_make("${_CUK_DEVICE_DIR}")
  if(arg_SHARED AND UNIX AND NOT CMAKE_SKIP_BUILD_RPATH AND "${CMAKE_CURRENT_BINARY_DIR} ${_CUK_DEVICE_DIR}" MATCHES "[,:]")
    message(WARNING "The build folder or libcudakernels' has a '${CMAKE_MATCH_0}' in its path, so CMake cannot give a "
                    "program the RPATH of the shared table ${target}. Rename the folder, or set CMAKE_SKIP_BUILD_RPATH.")
  endif()
  set(generated_inputs "")
  foreach(keyword IN ITEMS TABLE SOURCES GPU_SOURCES HEADERS)
    _cuk_resolve_paths(${keyword})
  endforeach()
endmacro()

# Leaves an unchanged file alone, so that configuring again recompiles nothing.
function(_cuk_write template output)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/${template}" "${dir}/${output}" @ONLY)
endfunction()

function(_cuk_write_includes output)
  list(JOIN ARGN "\"\n#include \"" paths)
  file(CONFIGURE OUTPUT "${dir}/include/${output}" CONTENT "#include \"@paths@\"\n" @ONLY)
endfunction()

# Sets `table` to the target's C name, `id_suffix` to what follows the symbols of its ids, `stems` to its sources' stems,
# `cpu_stems` to those for the CPU, and `gpu_glue` and `cpu_glue` to the files to compile.
function(_cuk_write_table_files)
  string(REGEX REPLACE "[^A-Za-z0-9]" "_" table "${target}")
  set(suffix "")
  if(NOT MSVC) # it cannot give a C name another symbol
    set(suffix __${table})
  endif()
  set(id_suffix "")
  set(visibility CUK__HIDDEN)
  if(arg_SHARED)
    set(id_suffix "${suffix}")
    set(visibility CUK__EXPORT)
  endif()
  string(COMPARE EQUAL ${arg_SHARED} TRUE shared)
  string(JOIN "##" public ${arg_PREFIX} name)
  string(JOIN "##" symbol "${public}" ${suffix})
  string(JOIN "##" own "${public}" ${id_suffix})
  set(names "\
#define CUK__TABLE TABLE_${table}
#define CUK__ROWS \"${target}_rows.def\"
#define CUK__PUBLIC(name) ${public}
#define CUK__QUALIFIED(name) ${symbol}
#define CUK__OWN(name) ${own}
#define CUK__PRIVATE(name) cuk__${table}_##name
#define CUK__IS_SHARED ${shared}")

  set(gpu_glue "")
  set(cpu_glue "")
  set(cpu_stems "")
  set(stems "")
  # A file in both lists, as after a glob, is for the GPU alone.
  set(sources ${arg_SOURCES} ${arg_GPU_SOURCES})
  list(REMOVE_DUPLICATES sources)
  foreach(source IN LISTS sources)
    get_filename_component(stem "${source}" NAME_WLE)
    string(REGEX REPLACE "[^A-Za-z0-9]" "_" stem "${stem}")
    # Lower case, since the generated files must also be distinct where file names ignore case.
    string(TOLOWER "${stem}" key)
    if(DEFINED _cuk_source_of_${key})
      _cuk_refuse("${_cuk_source_of_${key}} and ${source} both have the stem ${stem}, so no row can tell them apart")
    endif()
    set(_cuk_source_of_${key} "${source}")
    list(APPEND stems ${stem})
    get_filename_component(file_name "${source}" NAME)
    string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" file_name "${file_name}")

    set(defines_launchers 1)
    if(_CUK_GPU)
      set(side gpu)
      _cuk_write(glue.in ${stem}.gpu.cu)
      list(APPEND gpu_glue "${dir}/${stem}.gpu.cu")
      if(_CUK_GPU_PLATFORM STREQUAL "amd" AND source IN_LIST arg_GPU_SOURCES)
        set_property(SOURCE "${dir}/${stem}.gpu.cu" APPEND PROPERTY COMPILE_DEFINITIONS CUK__GPU_SOURCE)
      endif()
      set(defines_launchers 0)
    endif()
    if(_CUK_CPU AND NOT source IN_LIST arg_GPU_SOURCES)
      list(APPEND cpu_stems ${stem})
      set(side cpu)
      _cuk_write(glue.in ${stem}.cpu.cpp)
      list(APPEND cpu_glue "${dir}/${stem}.cpu.cpp")
      set_property(SOURCE "${dir}/${stem}.cpu.cpp" PROPERTY OBJECT_DEPENDS "${source}") # also if it cannot be read
    endif()
  endforeach()

  # The header reaches the caller's files through these, which an installation replaces.
  _cuk_write_includes(${target}_rows.def "${arg_TABLE}")
  set(types "")
  if(arg_HEADERS)
    _cuk_write_includes(${target}_types.h ${arg_HEADERS})
    set(types "#include \"${target}_types.h\"\n")
  endif()
  _cuk_write(header.h.in include/${target}.h)
  _cuk_write(table.c.in table.c)
  return(PROPAGATE table id_suffix stems cpu_stems gpu_glue cpu_glue)
endfunction()
