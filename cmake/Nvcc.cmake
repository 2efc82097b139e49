# Finds nvcc and tries it, since CMake's own failure buries the reason in pages of output.
include_guard(GLOBAL)

# Sets `failure` to what `nvcc` says when it cannot compile a kernel with these extra flags, or to "".
function(_cuk_try_nvcc)
  set(dir "${CMAKE_BINARY_DIR}/CMakeFiles/cudakernels-nvcc")
  file(WRITE "${dir}/probe.cu" [[
#if __CUDACC_VER_MAJOR__ < 12
#error libcudakernels needs nvcc from CUDA 12.0 or later
#endif
__global__ void probe() {}
]])
  separate_arguments(flags NATIVE_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  execute_process(COMMAND ${nvcc} ${flags} ${ARGN} -std=c++17 -ptx probe.cu WORKING_DIRECTORY "${dir}"
                  RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
  set(failure "")
  if(NOT result EQUAL 0)
    # CMake leaves indented lines as they are.
    string(STRIP "${output}" output)
    string(REPLACE "\n" "\n  " output "${output}")
    set(failure "${nvcc} cannot compile a kernel (${result}):\n  ${output}\n")
  endif()
  return(PROPAGATE failure)
endfunction()

# Sets `nvcc` to the compiler's command, or to "" if there is none.
function(_cuk_find_nvcc)
  set(nvcc "")
  if(CMAKE_CUDA_COMPILER)
    set(nvcc "${CMAKE_CUDA_COMPILER}")
  elseif(EXISTS "$ENV{CUDACXX}")
    set(nvcc "$ENV{CUDACXX}")
  elseif(DEFINED ENV{CUDACXX})
    separate_arguments(nvcc NATIVE_COMMAND "$ENV{CUDACXX}")
  elseif(NOT CMAKE_CROSSCOMPILING)
    find_program(found nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH PATHS /usr/local/cuda
                 PATH_SUFFIXES bin NO_CACHE)
    if(found)
      set(nvcc "${found}")
    endif()
  endif()
  return(PROPAGATE nvcc)
endfunction()

# Sets `problem` to why there is no nvcc that works. If there is one, sets it to "", and tells CMake the compilers.
function(_cuk_check_nvcc)
  set(problem "" PARENT_SCOPE)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if("CUDA" IN_LIST languages OR _CUK_NVCC_WORKS)
    return()
  endif()

  _cuk_find_nvcc()
  set(host "${CMAKE_CUDA_HOST_COMPILER}")
  if(DEFINED ENV{CUDAHOSTCXX})
    set(host "$ENV{CUDAHOSTCXX}")
  endif()
  if(NOT nvcc)
    set(failure "There is no nvcc. Put it on PATH, or set CMAKE_CUDA_COMPILER.\n")
  elseif(WIN32 AND NOT MSVC)
    set(failure "On Windows nvcc works with MSVC alone. Build the table as a DLL with MSVC, and link to that.\n")
  elseif(CMAKE_GENERATOR MATCHES "Visual Studio" AND NOT CMAKE_VS_PLATFORM_TOOLSET_CUDA)
    set(failure "The toolkit's Visual Studio integration is not installed. Install it, or use -G Ninja.\n")
  elseif(host)
    _cuk_try_nvcc(-ccbin "${host}")
  elseif(CMAKE_GENERATOR MATCHES "Visual Studio")
    _cuk_try_nvcc(-ccbin "${CMAKE_CXX_COMPILER}")
  else()
    _cuk_try_nvcc()
    if(failure MATCHES "unsupported GNU version")
      _cuk_choose_older_host_compiler()
    endif()
  endif()

  set(problem "${failure}" PARENT_SCOPE)
  if(NOT failure)
    set(_CUK_NVCC_WORKS ON CACHE INTERNAL "")
    if(NOT DEFINED ENV{CUDACXX})
      set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler")
    endif()
  endif()
endfunction()

# The system's gcc is newer than nvcc accepts. The .c files keep it, and nvcc gets the newest g++ that it does accept.
function(_cuk_choose_older_host_compiler)
  set(first_failure "${failure}")
  foreach(version RANGE 20 8 -1)
    find_program(host_${version} g++-${version} NO_CACHE)
    if(host_${version})
      _cuk_try_nvcc(-ccbin "${host_${version}}")
      if(NOT failure)
        message(STATUS "nvcc does not accept the default gcc, so its host compiler is ${host_${version}}")
        set(CMAKE_CUDA_HOST_COMPILER "${host_${version}}" CACHE FILEPATH "nvcc's host compiler" FORCE)
        return(PROPAGATE failure)
      endif()
    endif()
  endforeach()
  set(failure "${first_failure}Install a g++ that it accepts, or name one with CMAKE_CUDA_HOST_COMPILER.\n" PARENT_SCOPE)
endfunction()
