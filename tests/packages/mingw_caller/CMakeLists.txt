# A MinGW program calls a table that MSVC built. It needs the DLLs alone, with no import library.
find_program(MINGW_GCC NAMES x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-gcc)
if(NOT MINGW_GCC OR NOT _CUK_CPU)
  return()
endif()
cudakernels_add_library(mykernels TABLE ../common/kernels.def SOURCES ../common/scale.cu SHARED)

set(source "${CMAKE_CURRENT_SOURCE_DIR}/../common/own_table.c")
set(folder "$<TARGET_FILE_DIR:mykernels>")
set(runtime "$<TARGET_FILE:cudakernels::shared_runtime>")
add_custom_target(mingw_caller ALL
  COMMAND "${MINGW_GCC}" -Wall -Wextra -Werror "-I$<JOIN:$<TARGET_PROPERTY:mykernels,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
          "${source}" "$<TARGET_FILE:mykernels>" "${runtime}" -o "${folder}/mingw_caller.exe"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${runtime}" "${folder}"
  COMMAND_EXPAND_LISTS VERBATIM)

add_backend_test(packages.mingw_caller COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${folder}/mingw_caller.exe"
                 BACKENDS cpu PRINTS "2 4 6")
