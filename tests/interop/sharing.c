/* Memory, streams, events, textures and kernels pass both ways between CUDA and the library. */
#include "interop.h"

void old_count_up(unsigned *number, cudaStream_t stream);
cudaError_t old_limit_count_up(int shmem);

/* Appends 1 to 6 to a number that starts at zero, on `stream`, in a batch. */
static void assert_usable(unsigned *number, cuk_stream stream) {
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    unsigned seen = 0;
    assert_ok(cuk_memset_async(number, 0, sizeof *number, stream));
    for (unsigned digit = 1; digit <= 6; digit++) {
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(launch_look_at(single(stream), NULL, number + 1));
        assert_ok(launch_append_digit(single(stream), number, digit));
        assert_ok(cuk_batch_end(batch));
    }
    assert_cuda(cudaMemcpyAsync(&seen, number, sizeof seen, cudaMemcpyDefault, stream));
    assert_ok(cuk_stream_synchronize(stream));
    assert_int_equal(seen, 123456);
    assert_ok(cuk_batch_destroy(batch));
}

static void cudas_memory_raises_no_false_alarm(void **state) {
    (void)state;
    static unsigned registered[1];
    for (unsigned check = 0; check < 2; check++) {
        void *kinds[4] = {NULL};
        cuk_set_check(check);
        assert_cuda(cudaMalloc(&kinds[0], sizeof(unsigned)));
        assert_cuda(cudaMallocHost(&kinds[1], sizeof(unsigned)));
        assert_cuda(cudaMallocManaged(&kinds[2], sizeof(unsigned), cudaMemAttachGlobal));
        assert_cuda(cudaMallocAsync(&kinds[3], sizeof(unsigned), NULL));
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            assert_usable(kinds[i], NULL);
            assert_ok(cuk_free(kinds[i]));
        }
        void *mapped = NULL;
        assert_cuda(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
        assert_cuda(cudaHostGetDevicePointer(&mapped, registered, 0));
        assert_usable(mapped, NULL);
        assert_cuda(cudaHostUnregister(registered));
    }
    cuk_set_check(false);
}

static void cuda_frees_our_memory(void **state) {
    (void)state;
    void *pinned = NULL;
    assert_ok(cuk_malloc_pinned(&pinned, 4));
    assert_cuda(cudaFreeHost(pinned));
    assert_cuda(cudaFree(device_zeros(4)));
}

/* The library does not see these frees, and the address comes back as other memory. */
static void a_batch_notices_cudas_frees(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    for (unsigned step = 1; step <= 8; step++) {
        unsigned *words = NULL;
        assert_cuda(cudaMalloc((void **)&words, (size_t)(step % 2 + 1) << 21));
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(cuk_memset_async(words, 0, sizeof *words, NULL));
        assert_ok(launch_append_digit(single(NULL), words, step));
        assert_ok(cuk_memcpy_async(words + 1, words, sizeof *words, NULL));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(words + 1), step);
        assert_cuda(cudaFree(words));
    }
    assert_ok(cuk_batch_destroy(batch));
}

static void cudas_streams_pass_through(void **state) {
    (void)state;
    cudaStream_t own = NULL;
    unsigned *number = device_zeros(sizeof *number);
    assert_cuda(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
    for (unsigned mode = 0; mode < 3; mode++) {
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        assert_usable(number, own);
        assert_usable(number, cudaStreamLegacy);
        assert_usable(number, cudaStreamPerThread);
    }
    assert_fails(cuk_stream_destroy(cudaStreamPerThread), CUK_ERROR_INVALID, "stream");
    assert_ok(cuk_stream_destroy(own));
    assert_ok(cuk_free(number));
}

static void our_streams_and_events_are_cudas(void **state) {
    (void)state;
    cuk_stream stream = NULL;
    cuk_event ours = new_event();
    cudaEvent_t theirs = NULL;
    unsigned flags = 0;
    int priority = 0;
    float milliseconds = -1;
    assert_ok(cuk_stream_create_with(&stream, CUK_STREAM_NON_BLOCKING, -1));
    assert_cuda(cudaStreamGetFlags(stream, &flags));
    assert_cuda(cudaStreamGetPriority(stream, &priority));
    assert_true(flags == cudaStreamNonBlocking && priority == -1);
    assert_cuda(cudaEventCreate(&theirs));
    assert_cuda(cudaEventRecord(ours, stream));
    assert_ok(cuk_event_record(theirs, stream));
    assert_ok(cuk_event_elapsed(ours, theirs, &milliseconds));
    assert_true(milliseconds >= 0);
    assert_ok(cuk_event_destroy(theirs));
    assert_cuda(cudaEventDestroy(ours));
    assert_cuda(cudaStreamDestroy(stream));
}

static void a_texture_reads_our_pitched_memory(void **state) {
    (void)state;
    const unsigned image[2][3] = {{1, 2, 3}, {4, 5, 6}};
    unsigned *out = device_zeros(sizeof *out);
    cuk_region region = {.from = image, .width = sizeof *image, .height = 2, .depth = 1};
    assert_ok(cuk_malloc_pitched(&region.to, &region.to_pitch, region.width, region.height, 1));
    assert_ok(cuk_memcpy_region(&region));

    struct cudaResourceDesc resource = {.resType = cudaResourceTypePitch2D};
    resource.res.pitch2D.devPtr = region.to;
    resource.res.pitch2D.desc = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindUnsigned);
    resource.res.pitch2D.width = 3;
    resource.res.pitch2D.height = 2;
    resource.res.pitch2D.pitchInBytes = region.to_pitch;
    cudaTextureObject_t texture = 0;
    assert_cuda(cudaCreateTextureObject(&texture, &resource, &(struct cudaTextureDesc){.sRGB = 0}, NULL));
    assert_ok(launch_sample(single(NULL), texture, 1, 1, out));
    assert_int_equal(word_at(out), 5);
    assert_cuda(cudaDestroyTextureObject(texture));
    assert_ok(cuk_free(region.to));
    assert_ok(cuk_free(out));
}

static void textures_work_in_check_mode(void **state) {
    cuk_set_check(true);
    a_texture_reads_our_pitched_memory(state);
    cuk_set_check(false);
}

static void an_old_wrapper_and_a_row_share_a_kernel(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_count_up(single(NULL), number));
    assert_ok(launch_append_digit(single(NULL), number, 0));
    assert_ok(cuk_batch_flush(batch));
    old_count_up(number, NULL);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(number), 11);
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_free(number));
}

static void an_old_wrapper_may_lower_the_shared_memory_limit(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_config config = single(NULL);
    config.shmem = 60000;
    for (unsigned step = 0; step < 2; step++) {
        assert_ok(launch_count_up(config, number));
        assert_cuda(old_limit_count_up(100));
    }
    assert_int_equal(word_at(number), 2);
    assert_true(occupancy_of(KERNEL_count_up, 1, config.shmem) > 0);
    assert_ok(cuk_free(number));
}

static void a_kernels_own_cluster_shape_is_kept(void **state) {
    (void)state;
    if (!current_device().clusters)
        skip();
    unsigned *out = device_zeros(4 * sizeof *out);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_config config = cuk_over(3, NULL);
    config.block = CUK_DIM(1);
    for (unsigned step = 0; step < 8; step++) {
        config.cluster = step < 4 ? (cuk_dim3){0, 0, 0} : CUK_DIM(2);
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(cuk_memset_async(out, 0, 4 * sizeof *out, NULL));
        assert_ok(launch_swap_in_pairs(config, out));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(out + 2), 3);
    }
    config.cluster = CUK_DIM(4);
    assert_fails(launch_swap_in_pairs(config, out), CUK_ERROR_INVALID, "swap_in_pairs", "cluster", "4", "2");
    assert_fails(launch_swap_in_pairs(single(NULL), out), CUK_ERROR_INVALID, "swap_in_pairs", "cluster", "grid");
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_free(out));
}

int test_sharing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cudas_memory_raises_no_false_alarm),
        cmocka_unit_test(cuda_frees_our_memory),
        cmocka_unit_test(a_batch_notices_cudas_frees),
        cmocka_unit_test(cudas_streams_pass_through),
        cmocka_unit_test(our_streams_and_events_are_cudas),
        cmocka_unit_test(a_texture_reads_our_pitched_memory),
        cmocka_unit_test(textures_work_in_check_mode),
        cmocka_unit_test(an_old_wrapper_and_a_row_share_a_kernel),
        cmocka_unit_test(an_old_wrapper_may_lower_the_shared_memory_limit),
        cmocka_unit_test(a_kernels_own_cluster_shape_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
