# The public interface, on each back end. tests/abuse and tests/interop use this table too.
cudakernels_add_library(api_kernels TABLE kernels.def SOURCES plain.cu GPU_SOURCES gpu_only.cu HEADERS ends.h)

set(clean_topics launch resources attributes devices memory pointers regions streams variables check_mode profile
                 batch_cache batch_flushing batch_misuse batch_parallel batch_random batch_replay
                 batch_capture batch_checked batch_pace versions)
set(faulty_topics exhaustion overruns)
set(sources ${clean_topics} ${faulty_topics})
list(TRANSFORM sources REPLACE ".+" "TOPIC(\\0)\n" OUTPUT_VARIABLE rows)
string(CONCAT rows ${rows})
file(CONFIGURE OUTPUT topics.def CONTENT "${rows}")
list(TRANSFORM sources APPEND .c)
add_test_program(test_api SOURCES main.c batches.c foreign.c ${sources} LINK api_kernels)
target_include_directories(test_api PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
if(_CUK_GPU STREQUAL "cuda")
  target_link_libraries(test_api PRIVATE CUDA::cudart_static)
  target_compile_definitions(test_api PRIVATE WITH_CUDA)
endif()
target_compile_definitions(test_api PRIVATE "PROJECT_VERSION=\"${PROJECT_VERSION}\"")
add_backend_test(api SANITIZE COMMAND test_api ${clean_topics})
add_backend_test(api.limits COMMAND test_api ${faulty_topics})

add_subdirectory(alone)
