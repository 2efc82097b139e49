# Puts tools/pass between the preprocessor and the compiler of a table's CPU sources.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

# Sets `pass` to the words that go before a compiler's command, with `tool` and `system_flag` among them.
function(_cuk_pass_command)
  if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    set(compiler cl)
  elseif(MSVC)
    set(compiler clang-cl)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang|LLVM")
    set(compiler clang)
  else()
    set(compiler gcc)
  endif()
  string(STRIP "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}" system_flag)
  if(NOT system_flag)
    set(system_flag -I)
  endif()
  _cuk_tool(pass tool)
  set(pass "${tool}" compile ${compiler} ${system_flag})
  return(PROPAGATE pass tool system_flag)
endfunction()

# Part of _cuk_add_library. nvcc would split a definition at its commas.
function(_cuk_keep_definitions_whole glue)
  _cuk_tool(pass tool)
  add_dependencies(${glue} cudakernels-pass.tool)
  get_property(launcher TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER "${tool}" commas ${launcher})
endfunction()

# Part of _cuk_add_library. Sets `cpu_objects`, and `cpu_target` if a target makes them.
function(_cuk_add_source_pass glue)
  _cuk_pass_command()
  if(CMAKE_GENERATOR MATCHES "Visual Studio|NMake" OR (MSVC AND _CUK_AS_VISUAL_STUDIO))
    _cuk_compile_by_commands()
    return(PROPAGATE cpu_objects)
  endif()
  add_dependencies(${glue} cudakernels-pass.tool)
  get_property(launcher TARGET ${glue} PROPERTY CXX_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY CXX_COMPILER_LAUNCHER ${pass} ${launcher})
  # These would read the source before the pass.
  set_target_properties(${glue} PROPERTIES CXX_CLANG_TIDY "" CXX_INCLUDE_WHAT_YOU_USE "" CXX_CPPCHECK "" CXX_CPPLINT "")
  set_property(SOURCE ${cpu_glue} APPEND PROPERTY OBJECT_DEPENDS "${tool}")
  set(cpu_objects "$<TARGET_OBJECTS:${glue}>" PARENT_SCOPE)
  set(cpu_target ${glue} PARENT_SCOPE)
endfunction()

# Visual Studio runs no compiler launcher, and NMake hides the command from it in a response file. There custom
# commands compile the sources, and `glue` only holds settings.
function(_cuk_compile_by_commands)
  # Build Solution ignores EXCLUDE_FROM_ALL, and would compile `glue` without the pass.
  set_property(TARGET ${glue} PROPERTY EXCLUDE_FROM_DEFAULT_BUILD ON)
  set(words "${dir}/objects-$<CONFIG>/compiler.txt")
  set(cpu_objects "")
  foreach(source IN LISTS cpu_glue)
    get_filename_component(name "${source}" NAME)
    set(object "${dir}/objects-$<CONFIG>/${name}${CMAKE_C_OUTPUT_EXTENSION}")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${pass} "--words=${words}" "--dependencies=${object}.d" -c "-Fo${object}" "${source}"
      DEPENDS "${source}" "${words}" "${tool}" cudakernels-pass.tool
      DEPFILE "${object}.d"
      COMMENT "Compiling ${name}"
      VERBATIM)
    list(APPEND cpu_objects "${object}")
  endforeach()
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_write_compiler_words [[${target}]] [[${words}]])")
  return(PROPAGATE cpu_objects)
endfunction()

function(_cuk_write_compiler_words target file)
  set(manifest "")
  _cuk_list_compiler_words(CXX ${target}.cpu "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  # Commands that run side by side cannot share a .pdb file.
  string(REGEX REPLACE "word [-/]Z[iI]\n" "word -Z7\n" manifest "${manifest}")

  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(runtime "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},MSVC_RUNTIME_LIBRARY>>")
  set(runtime "$<IF:$<BOOL:${runtime}>,${runtime},${CMAKE_MSVC_RUNTIME_LIBRARY_DEFAULT}>")
  set(words -nologo -TP "-I${_CUK_DEVICE_DIR}" "$<$<CONFIG:Debug,RelWithDebInfo>:-Z7>"
    "-std:c++$<IF:$<STREQUAL:${standard},20>,20,$<IF:$<IN_LIST:${standard},23$<SEMICOLON>26>,latest,17>>"
    "$<$<STREQUAL:${runtime},MultiThreaded>:-MT>$<$<STREQUAL:${runtime},MultiThreadedDebug>:-MTd>"
    "$<$<STREQUAL:${runtime},MultiThreadedDLL>:-MD>$<$<STREQUAL:${runtime},MultiThreadedDebugDLL>:-MDd>")

  # What the glue has beyond the table's own folders is its system headers.
  get_property(folders TARGET ${target}.cpu PROPERTY INCLUDE_DIRECTORIES)
  list(REMOVE_ITEM folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>" "${_CUK_DEVICE_DIR}")
  _cuk_pass_command()
  foreach(folder IN LISTS folders CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES)
    list(APPEND words "${system_flag}${folder}")
  endforeach()
  if(system_flag MATCHES "external")
    list(APPEND words -external:W0)
  endif()
  list(JOIN words "\nword " words)
  file(GENERATE OUTPUT "${file}" CONTENT "${manifest}word ${words}\n" CONDITION $<COMPILE_LANGUAGE:CXX>
       TARGET ${target}.cpu)
endfunction()
