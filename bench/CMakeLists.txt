if(_CUK_CPU AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/cpu/CMakeLists.txt")
  add_subdirectory(cpu)
endif()
