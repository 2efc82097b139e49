# What `cmake --install` and CPack deliver. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(from "${CMAKE_CURRENT_LIST_DIR}/package")
set(staged "${PROJECT_BINARY_DIR}/package")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/cudakernels")
set(device_dir "${CMAKE_INSTALL_DATADIR}/cudakernels/device")

if(NOT _CUK_GPU)
  set(cuda_headers "${device_dir}/cpu/no_toolkit")
  file(RELATIVE_PATH data_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
  # Not -isystem: pkgconf loses a space in its path, or else cgo refuses it.
  set(cuda_flags "-I\${libdir}/${data_from_library}/cudakernels/device/cpu/no_toolkit")
endif()

install(TARGETS cudakernels cudakernels_runtime cudakernels_shared_runtime EXPORT cudakernels
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" ${cuda_headers})
install(DIRECTORY include/cudakernels "${generated_include_dir}/cudakernels" TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/cudakernels.cudakernels/include/cudakernels.h" TYPE INCLUDE)
install(FILES kernels.def TYPE INCLUDE RENAME cudakernels_rows.def)
install(DIRECTORY device/ DESTINATION "${device_dir}" REGEX "/device/kernels$" EXCLUDE)
install(FILES LICENSE TYPE DOC)

# The tool's sources are for builds on another machine than this package's.
install(DIRECTORY tools DESTINATION "${CMAKE_INSTALL_DATADIR}/cudakernels")
if(NOT CMAKE_CROSSCOMPILING)
  _cuk_find_tool()
  install(PROGRAMS "${tool}" DESTINATION "${package_dir}")
  install(PROGRAMS "${tool}" TYPE BIN RENAME cudakernels-rows${CMAKE_EXECUTABLE_SUFFIX})
endif()

# For find_package.
install(EXPORT cudakernels NAMESPACE cudakernels:: FILE Targets.cmake DESTINATION "${package_dir}")
install(DIRECTORY cmake/ DESTINATION "${package_dir}"
        REGEX "/cmake/(package|toolchains|Backends\\.cmake|Install\\.cmake|Names\\.cmake|Warnings\\.cmake)$" EXCLUDE)
configure_package_config_file("${from}/config.cmake.in" "${staged}/cudakernelsConfig.cmake"
                              INSTALL_DESTINATION "${package_dir}" PATH_VARS device_dir)
write_basic_package_version_file("${staged}/cudakernelsConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${staged}/cudakernelsConfig.cmake" "${staged}/cudakernelsConfigVersion.cmake" DESTINATION "${package_dir}")

# For Makefiles.
if(NOT MSVC)
  # The flags that a C compiler needs after our archives.
  _cuk_find_cxx_runtime()
  list(TRANSFORM libraries PREPEND -l)
  if(_CUK_GPU STREQUAL "cuda")
    list(PREPEND libraries "-L\${gpulibdir}" -lcudadevrt -lcudart_static -ldl -lrt)
  elseif(_CUK_GPU_PLATFORM STREQUAL "nvidia")
    list(PREPEND libraries "-L\${gpulibdir}" -lcudadevrt -lcudart -lcuda)
  elseif(_CUK_GPU)
    list(PREPEND libraries "-L\${gpulibdir}" -lamdhip64)
  endif()
  list(JOIN libraries " " system_libraries)

  get_filename_component(gpu_library_dir "${CUDA_cudart_static_LIBRARY}${CUDAKERNELS_HIP_LIBRARY}" DIRECTORY)
  file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  file(RELATIVE_PATH tools_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
  file(RELATIVE_PATH library_from_tools "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  foreach(archive IN ITEMS cudakernels cudakernels_runtime cudakernels_shared_runtime)
    string(REPLACE _ - module ${archive})
    # Twice, since the library's name may depend on the configuration.
    configure_file("${from}/module.pc.in" "${staged}/${module}.pc.in" @ONLY)
    file(GENERATE OUTPUT "${staged}/$<CONFIG>/${module}.pc" INPUT "${staged}/${module}.pc.in")
    install(FILES "${staged}/$<CONFIG>/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endforeach()
  configure_file("${from}/cudakernels-table.in" "${staged}/cudakernels-table" @ONLY)
  install(PROGRAMS "${staged}/cudakernels-table" TYPE BIN)
  install(DIRECTORY "${from}/table" DESTINATION "${package_dir}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  include(CPack)
endif()
