# The build's part of CUK_SPECIALIZE. Whether a source has such a row is known only once it is preprocessed, so
# tools/specialize stands in front of nvcc, and looks at each object.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

function(_cuk_specialize_glue glue)
  _cuk_tool(specialize tool)
  add_dependencies(${glue} cudakernels-specialize.tool)
  get_property(launcher TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY CUDA_COMPILER_LAUNCHER "${tool}" ${launcher})
endfunction()
