# AMD GPUs with Debian 12's hipcc package, HIP 5.2. AMD's own ROCm installation needs no toolchain file.
set(CMAKE_HIP_COMPILER /usr/bin/clang++-15)
set(CMAKE_HIP_FLAGS_INIT
  "--rocm-path=/usr --hip-version=5.2.21153 --hip-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# CMake 3.25 looks for the hip-lang package in <root>/lib/cmake alone, and Debian has it in the multiarch folder.
# The package also adds -isystem /usr/include, which breaks the C++ library's #include_next.
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${CMAKE_BINARY_DIR}/rocm-root")
file(CONFIGURE OUTPUT "${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake/hip-lang/hip-lang-config.cmake" CONTENT [[
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
include(/usr/lib/x86_64-linux-gnu/cmake/hip-lang/hip-lang-config.cmake)
set_target_properties(hip-lang::device hip-lang::host hip-lang::amdhip64 PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")
]])
