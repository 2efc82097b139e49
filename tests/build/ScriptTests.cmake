# Tests that build other projects, against one of two packages: `installed` is this build, and `cpu` has no GPU back end
# and so is quick to build against.

set(CUDAKERNELS_TEST_CMAKE "" CACHE FILEPATH "Another version of cmake, which some tests then use as well")

# add_script_test(<name> <script> <function> <package> [MAKES_PACKAGE] [CMAKE <path>] [GENERATOR <name>])
function(add_script_test name script function package)
  cmake_parse_arguments(PARSE_ARGV 4 arg MAKES_PACKAGE "CMAKE;GENERATOR" "")
  if(NOT arg_CMAKE)
    set(arg_CMAKE "${CMAKE_COMMAND}")
  endif()
  if(NOT arg_GENERATOR)
    set(arg_GENERATOR "${CMAKE_GENERATOR}")
  endif()
  string(REPLACE " Multi-Config" "" arg_GENERATOR "${arg_GENERATOR}")
  get_filename_component(cmake_folder "${arg_CMAKE}" DIRECTORY)
  set(environment
    "SOURCE_DIR=${PROJECT_SOURCE_DIR}" "BINARY_DIR=${PROJECT_BINARY_DIR}"
    "PACKAGE=${PROJECT_BINARY_DIR}/tests/${package} package" "CMAKE_GENERATOR=${arg_GENERATOR}"
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "WITH_CUDA=${CUDAKERNELS_CUDA}")
  if(CUDAKERNELS_CUDA)
    # One architecture, for speed.
    list(GET CMAKE_CUDA_ARCHITECTURES -1 architecture)
    string(REGEX REPLACE "^all.*" 80 architecture "${architecture}")
    list(APPEND environment "CUDACXX=${CMAKE_CUDA_COMPILER}" "CUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/.."
                            "CUDAARCHS=${architecture}")
    if(CMAKE_CUDA_HOST_COMPILER)
      list(APPEND environment "CUDAHOSTCXX=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
  endif()
  set(fixture FIXTURES_REQUIRED)
  if(arg_MAKES_PACKAGE)
    set(fixture FIXTURES_SETUP)
  endif()
  add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${function})
  set_tests_properties(${name} PROPERTIES LABELS build TIMEOUT 600 SKIP_RETURN_CODE 77 ${fixture} ${package}_package
    ENVIRONMENT "${environment}" ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${cmake_folder}")
endfunction()
