# MSVC's ABI and options without Microsoft's tools: Debian's clang-tools-14 and lld-14, with the headers and import
# libraries of libwine-dev. Programs run under Wine. It is for C alone, since Wine has no C++ headers.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-cl-14)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_RC_COMPILER llvm-rc-14)
set(CMAKE_LINKER lld-link-14 CACHE FILEPATH "")
set(CMAKE_AR /usr/bin/llvm-lib-14 CACHE FILEPATH "")
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# 19.28 is Visual Studio 2019 16.8. Wine's libraries have no stack cookie (/GS-), nor Microsoft's names (/Zl).
set(CMAKE_C_FLAGS_INIT "-fms-compatibility-version=19.28 /GS- /Zl -D_UCRT \
-imsvc /usr/include/wine/wine/msvcrt -imsvc /usr/include/wine/wine/windows")
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)

# The libraries go in the flags, because CMake's own checks leave out CMAKE_C_STANDARD_LIBRARIES.
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
foreach(kind IN ITEMS EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no /libpath:/usr/lib/x86_64-linux-gnu/wine/x86_64-windows \
libucrtbase.a libkernel32.a libwinecrt0.a libntdll.a")
endforeach()
