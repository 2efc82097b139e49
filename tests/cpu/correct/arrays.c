#include "arrays.h"

#include <string.h>

static void *arrays[64];
static size_t array_count;

void *shared_array(size_t count, size_t size) {
    assert_true(array_count < sizeof arrays / sizeof *arrays);
    assert_ok(cuk_malloc_managed(&arrays[array_count], count * size));
    assert_ok(cuk_synchronize());
    return memset(arrays[array_count++], 0, count * size);
}

int free_arrays(void **state) {
    (void)state;
    while (array_count)
        assert_ok(cuk_free(arrays[--array_count]));
    return 0;
}
