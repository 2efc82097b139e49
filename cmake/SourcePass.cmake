# Puts tools/pass between the preprocessor and the compiler of a table's CPU sources.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

# Sets `pass` to the words that go before a compiler's command, and `tool` to the first of them.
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
  return(PROPAGATE pass tool)
endfunction()

# Part of _cuk_add_library. nvcc would split a definition at its commas.
function(_cuk_keep_definitions_whole glue)
  _cuk_tool(pass tool)
  add_dependencies(${glue} cudakernels-pass.tool)
  get_property(launcher TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER "${tool}" commas ${launcher})
endfunction()

# Part of _cuk_add_library. Sets `cpu_objects`.
function(_cuk_add_source_pass glue)
  _cuk_pass_command()
  add_dependencies(${glue} cudakernels-pass.tool)
  get_property(launcher TARGET ${glue} PROPERTY CXX_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY CXX_COMPILER_LAUNCHER ${pass} ${launcher})
  # A linter would run on the source before the pass, and a scan for C++ modules likewise.
  set_target_properties(${glue} PROPERTIES CXX_SCAN_FOR_MODULES OFF
                        CXX_CLANG_TIDY "" CXX_INCLUDE_WHAT_YOU_USE "" CXX_CPPCHECK "" CXX_CPPLINT "")
  set_property(SOURCE ${cpu_glue} APPEND PROPERTY OBJECT_DEPENDS "${tool}")
  set(cpu_objects "$<TARGET_OBJECTS:${glue}>" PARENT_SCOPE)
endfunction()
