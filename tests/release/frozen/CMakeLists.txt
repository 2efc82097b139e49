# A user's project, written against release 1.0. Never edit this folder: see ../CMakeLists.txt.
foreach(name IN ITEMS cudakernels::cudakernels cudakernels::runtime cudakernels::shared_runtime)
  if(NOT TARGET ${name})
    message(FATAL_ERROR "Release 1.0 had the target ${name}.")
  endif()
endforeach()
foreach(name IN ITEMS CUDA HIP CPU BUILD_TESTS INSTALL)
  if(NOT DEFINED CUDAKERNELS_${name})
    message(FATAL_ERROR "Release 1.0 had the option CUDAKERNELS_${name}.")
  endif()
endforeach()

cudakernels_add_library(release_static TABLE kernels.def SOURCES every-row.cu GPU_SOURCES gpu_only.cu HEADERS spring.h)
target_compile_definitions(release_static PUBLIC WITH_TICKETS PRIVATE FIRST_TICKET=100)
set_target_properties(release_static PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_executable(release_program main.c launches.c memory.c stock.c)
target_link_libraries(release_program PRIVATE release_static cudakernels::cudakernels)

cudakernels_enable_languages()
function(add_shared_table)
  cudakernels_add_library(release_shared TABLE shared.def SOURCES caller.cu callee.cu HEADERS own_vectors.h
                          PREFIX old_ SHARED RELOCATABLE)
endfunction()
add_shared_table()
target_compile_definitions(release_shared PUBLIC CUK_OWN_VECTOR_TYPES)
add_executable(release_shared_program shared.c)
target_link_libraries(release_shared_program PRIVATE release_shared cudakernels::shared_runtime)

# The environment for `release_program settings`. CUDAKERNELS_BACKEND is set for every run.
set(release_settings CUDAKERNELS_CHECK=On CUDAKERNELS_PROFILE=1 CUDAKERNELS_CPU_THREADS=3 CUDAKERNELS_CPU_ORDER=reverse
    PARENT_SCOPE)
