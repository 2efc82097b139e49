# The release's promise: what was written against 1.0 keeps working. frozen/ uses every public function, macro, row form,
# CMake keyword and setting of that release. If it fails, mend the library. To cover a later release, add a new folder.
add_test(NAME release.unedited COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/unedited.cmake")
if(_CUK_GPU_PLATFORM STREQUAL "amd") # which refuses RELOCATABLE
  return()
endif()

add_subdirectory(frozen)
set_target_properties(release_program release_shared_program PROPERTIES C_STANDARD 11)
_cuk_enable_warnings(release_program)
_cuk_enable_warnings(release_shared_program)

add_backend_test(release.program COMMAND release_program)
add_backend_test(release.settings COMMAND release_program settings ENVIRONMENT ${release_settings} PRINTS "logged:[^\n]* scale")
add_backend_test(release.shared COMMAND release_shared_program)
if(WIN32)
  add_custom_target(release_runtime_dll ALL
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:cudakernels::shared_runtime>"
            "$<TARGET_FILE_DIR:release_shared_program>")
  add_dependencies(release_runtime_dll release_shared_program)
endif()
