#include "batches.h"

cuk_batch batch;
cuk_stream stream, other;
unsigned *a, *b;

int set_up_batch(void **state) {
    (void)state;
    batch = new_batch(CUK_BATCH_EXCLUSIVE);
    stream = new_stream(0);
    other = new_stream(0);
    a = device_zeros(ALLOCATED_WORDS * sizeof *a);
    b = device_zeros(ALLOCATED_WORDS * sizeof *b);
    return 0;
}

int tear_down_batch(void **state) {
    int failed = cuk_batch_destroy(batch) || cuk_stream_destroy(stream) || cuk_stream_destroy(other) || cuk_free(a) ||
                 cuk_free(b);
    return check_mode_off(state) || failed;
}

void renew_batch(unsigned flags) {
    assert_ok(cuk_batch_destroy(batch));
    batch = new_batch(flags);
}
