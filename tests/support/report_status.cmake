# cmake -P report_status.cmake -- <status> <command>...
# CTest ignores the exit status of a test whose output it matches. So this puts a wrong status into the output.
set(command "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 5 ${last})
  list(APPEND command "${CMAKE_ARGV${index}}")
endforeach()
execute_process(COMMAND ${command} RESULT_VARIABLE status)
if(NOT status STREQUAL CMAKE_ARGV4)
  message(FATAL_ERROR "Wrong exit status: ${status}, and not ${CMAKE_ARGV4}")
endif()
