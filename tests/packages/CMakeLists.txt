if(MSVC)
  add_subdirectory(mingw_caller)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING OR NOT _CUK_CPU OR NOT CUDAKERNELS_INSTALL)
  return()
endif()
include(../build/ScriptTests.cmake)

add_script_test(packages.install packages.sh install_this_build installed MAKES_PACKAGE)
foreach(case IN ITEMS find_package fetch_content makefile plugin exports strict_callers)
  add_script_test(packages.${case} packages.sh ${case} installed)
endforeach()

add_script_test(packages.cpack packages.sh unpack_cpu_archive cpu MAKES_PACKAGE)
add_script_test(packages.cpack.find_package packages.sh find_package cpu)

if(CUDAKERNELS_TEST_CMAKE)
  add_script_test(packages.other_cmake.find_package packages.sh find_package installed CMAKE "${CUDAKERNELS_TEST_CMAKE}")
endif()
