# cudakernels_add_library, documented in docs/building.md. The build, or the installed package, sets _CUK_GPU (cuda, hip
# or empty), _CUK_GPU_PLATFORM, _CUK_CPU and _CUK_DEVICE_DIR.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/CpuGlue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DeviceLink.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GpuGlue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Manifest.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TableFiles.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Tool.cmake")

# A macro, because a function cannot enable a language.
macro(cudakernels_add_library)
  if(NOT DEFINED CMAKE_CURRENT_FUNCTION)
    cudakernels_enable_languages()
  endif()
  _cuk_add_library(${ARGV})
endmacro()

macro(cudakernels_enable_languages)
  enable_language(C)
  _cuk_enable_language(CXX)
  _cuk_enable_gpu_language()
endmacro()

# A project that has not asked for the language goes on linking its programs as C, with its C flags.
macro(_cuk_enable_language language)
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    enable_language(${language})
    set(CMAKE_${language}_LINKER_PREFERENCE_PROPAGATES OFF)
  endif()
endmacro()

# The sources are compiled in the target itself, so CMake gives them whatever the caller sets on it or links to it.
function(_cuk_add_library target)
  if(NOT CMAKE_CXX_COMPILER_LOADED OR (_CUK_GPU AND NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_HIP_COMPILER_LOADED))
    message(FATAL_ERROR "cudakernels_add_library is called in a function, where CMake cannot enable the kernels' "
                        "languages. Call cudakernels_enable_languages() first, outside any function.")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED;RELOCATABLE" "TABLE;PREFIX" "SOURCES;GPU_SOURCES;HEADERS")
  _cuk_check_arguments()
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${target}.cudakernels")
  _cuk_write_table_files()

  if(arg_SHARED)
    add_library(${target} SHARED "${dir}/table.c")
    _cuk_link(PUBLIC cudakernels::shared_runtime)
    _cuk_seal_shared_library(${target})
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE C)
  else()
    add_library(${target} STATIC "${dir}/table.c")
    _cuk_link(PUBLIC cudakernels::runtime)
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${dir}/include>")
  target_compile_features(${target} PRIVATE c_std_11)
  # Errors point at the row, and nothing is worth a warning.
  set_source_files_properties("${dir}/table.c" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "-w;$<$<C_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>")

  # None has anything to do here, and each would add a C++ file.
  set_target_properties(${target} PROPERTIES AUTOMOC OFF AUTOUIC OFF AUTORCC OFF)
  # These would read generated files, and the sources before the pass.
  foreach(checker IN ITEMS CLANG_TIDY INCLUDE_WHAT_YOU_USE CPPCHECK CPPLINT)
    set_target_properties(${target} PROPERTIES C_${checker} "" CXX_${checker} "")
  endforeach()

  _cuk_find_tool()
  add_dependencies(${target} cudakernels.tool)
  set(folder "${dir}/rows-$<CONFIG>")
  _cuk_prepare_table()
  _cuk_start_manifest()
  if(gpu_glue)
    _cuk_add_gpu_glue()
  endif()
  if(cpu_glue)
    _cuk_add_cpu_glue()
  endif()
  add_custom_command(TARGET ${target} PRE_LINK COMMAND "${tool}" link "${folder}/manifest.txt" VERBATIM)
  _cuk_link_cxx_runtime()
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL _cuk_finish [[${target}]])")
endfunction()

# As target_link_libraries, which would forbid the caller its form with no keyword.
function(_cuk_link scope)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ARGN})
  if(scope STREQUAL "PRIVATE")
    list(TRANSFORM ARGN REPLACE ".+" "$<LINK_ONLY:\\0>")
  endif()
  if(scope STREQUAL "PUBLIC" OR NOT arg_SHARED)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
  endif()
endfunction()

# Has the tool check the table and write each source's rows, before anything is compiled. Sets `view`.
function(_cuk_prepare_table)
  set(view "${dir}/include/${target}_view.h")
  get_property(has_several_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several_configs)
    set(view "${folder}/include/${target}_view.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES)
      file(MAKE_DIRECTORY "${dir}/rows-${config}/include")
    endforeach()
  endif()
  target_include_directories(${target} PRIVATE "${folder}")

  # The tool leaves these alone if they would not change, and so the objects that read them. It always writes its output,
  # which has table.c compiled again, and so repeats the device link.
  set(written "${view}" "${folder}/cuk__launchers.h")
  foreach(stem IN LISTS stems)
    list(APPEND written "${folder}/cuk__rows_${stem}.def" "${folder}/cuk__members_${stem}.def")
  endforeach()
  add_custom_command(OUTPUT "${folder}/cuk__table.h" BYPRODUCTS ${written}
    COMMAND "${tool}" prepare "${folder}/manifest.txt"
    DEPENDS "${folder}/manifest.txt" "${arg_TABLE}" ${arg_HEADERS} "${dir}/table.c" "${tool}"
            "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},_CUK_INPUTS>>"
    DEPFILE "${folder}/cuk__table.d"
    COMMENT "Reading the rows of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/cuk__table.h" ${generated_inputs})
  set_source_files_properties(${generated_inputs} PROPERTIES HEADER_FILE_ONLY ON)
  return(PROPAGATE view)
endfunction()

function(_cuk_add_glue language files options)
  string(TOLOWER ${language} feature)
  target_sources(${target} PRIVATE ${files})
  target_compile_features(${target} PRIVATE ${feature}_std_17)
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${options}"
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON CXX_SCAN_FOR_MODULES OFF)
  set_property(SOURCE ${files} APPEND PROPERTY OBJECT_DEPENDS "${tool}")
  set_property(TARGET ${target} APPEND PROPERTY _CUK_LANGUAGES ${language})
endfunction()

# After the caller has set the target's properties. The tool goes in front of every launcher, since those expect a
# compiler. Objects that await link-time optimization have no symbols to rename.
function(_cuk_finish target)
  _cuk_find_tool()
  get_property(dir TARGET ${target} PROPERTY _CUK_FOLDER)
  get_property(languages TARGET ${target} PROPERTY _CUK_LANGUAGES)
  get_property(rule TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
  if(rule MATCHES "<") # CTest's, which takes any command
    set(rule "")
  else()
    separate_arguments(rule NATIVE_COMMAND "${rule}")
    get_property(own TARGET ${target} PROPERTY C_COMPILER_LAUNCHER)
    set_property(TARGET ${target} PROPERTY C_COMPILER_LAUNCHER ${rule} ${own})
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE "")
  endif()
  foreach(language IN LISTS languages)
    get_property(own TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
    list(PREPEND own ${rule})
    if(own MATCHES "^[A-Za-z0-9_]+=") # as in `CCACHE_BASEDIR=/src ccache`, which only a shell can run
      list(PREPEND own env)
    endif()
    set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
                 "${tool}" compile "${dir}/rows-$<CONFIG>/manifest.txt" ${own})
  endforeach()
  set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${config} config)
    set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
  endforeach()
  target_include_directories(${target} PRIVATE "${_CUK_DEVICE_DIR}") # after the project's own folders
  get_property(is_device_linked TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS)
  if(is_device_linked)
    _cuk_finish_device_link(${target})
  endif()
  if("CUDA" IN_LIST languages AND (CMAKE_GENERATOR MATCHES "Visual Studio" OR _CUK_AS_VISUAL_STUDIO))
    _cuk_sort_options_for_nvcc(${target})
  endif()
endfunction()

# Sets `libraries` and `folders` to what the C++ compiler links and the C compiler does not.
function(_cuk_find_cxx_runtime)
  set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  set(folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  list(REMOVE_ITEM libraries "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM folders "" ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  return(PROPAGATE libraries folders)
endfunction()

# So that a folder with no language but C can link the target.
function(_cuk_link_cxx_runtime)
  _cuk_find_cxx_runtime()
  _cuk_link(PRIVATE ${libraries})
  foreach(folder IN LISTS folders)
    target_link_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()

# A shared library of ours exports only what is marked, and stays loaded: the runtime has threads, and remembers kernels.
function(_cuk_seal_shared_library target)
  foreach(language IN ITEMS C CXX CUDA HIP)
    set_property(TARGET ${target} PROPERTY ${language}_VISIBILITY_PRESET hidden)
  endforeach()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # LINKER: would split a path at a comma.
    set(script "-Xlinker \"--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map\"")
    target_link_options(${target} PRIVATE "$<HOST_LINK:SHELL:-Xlinker -znodelete -Xlinker --exclude-libs=ALL ${script}>")
  endif()
endfunction()
