# MSVC's ABI and options without Microsoft's tools: Debian's clang-tools-14 and lld-14, the C library of libwine-dev, and
# the header-only part of MinGW's C++ library. clang-cl-wine/ fills their gaps. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
foreach(language IN ITEMS C CXX)
  if(NOT CMAKE_${language}_COMPILER)
    set(CMAKE_${language}_COMPILER clang-cl-14)
  endif()
  set(CMAKE_${language}_COMPILER_TARGET x86_64-pc-windows-msvc)
  # The libraries go in the linker's flags, because CMake's own checks leave these out.
  set(CMAKE_${language}_STANDARD_LIBRARIES "" CACHE STRING "")
endforeach()
set(CMAKE_RC_COMPILER llvm-rc-14)
set(CMAKE_LINKER lld-link-14 CACHE FILEPATH "")
set(CMAKE_AR /usr/bin/llvm-lib-14 CACHE FILEPATH "")
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)

# Wine's libraries have no stack cookie (/GS-), not Microsoft's file names (/Zl), and not the guard that thread-local
# variables get from version 19.25 on.
set(CMAKE_C_FLAGS_INIT
  "-fms-compatibility-version=19.24 /GS- /Zl -D_UCRT -mcx16 \"/FI${CMAKE_CURRENT_LIST_DIR}/clang-cl-wine/prelude.h\"")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} /GR- /Zc:threadSafeInit-")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES
  "${CMAKE_CURRENT_LIST_DIR}/clang-cl-wine" /usr/include/wine/wine/msvcrt /usr/include/wine/wine/windows)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_C_STANDARD_INCLUDE_DIRECTORIES}
  /usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++ /usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++/x86_64-w64-mingw32)

foreach(kind IN ITEMS EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no /libpath:/usr/lib/x86_64-linux-gnu/wine/x86_64-windows \
libucrtbase.a libkernel32.a libwinecrt0.a libntdll.a /alternatename:_setjmp=__intrinsic_setjmp")
endforeach()
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " /entry:mainCRTStartup")
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " /entry:DllMainCRTStartup")
