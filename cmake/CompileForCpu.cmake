# Run at build time: runs the compiler's command line that follows `--`, and if it fails, names the remedy for what only
# a GPU compiler takes. No header could do so for <<<>>>, which is a syntax error, or for PTX, which the assembler meets.
cmake_minimum_required(VERSION 3.25)

# By reference, so that an argument is neither split at a semicolon nor read as CMake.
set(command "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 4 ${last})
  string(APPEND command " \"\${CMAKE_ARGV${index}}\"")
endforeach()
cmake_language(EVAL CODE "execute_process(COMMAND ${command} RESULT_VARIABLE failed)")

if(failed)
  # The last argument is the source's generated file, <stem>.cpu.cpp.
  get_filename_component(stem "${CMAKE_ARGV${last}}" NAME_WE)
  message(FATAL_ERROR "The source ${stem} did not compile for the CPU back end. If the cause above is <<<>>>, inline "
    "PTX, a texture, tensor cores, a cluster, CUB, Thrust or another part of the CUDA toolkit, list it under GPU_SOURCES.")
endif()
