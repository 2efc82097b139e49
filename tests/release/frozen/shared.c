/* A shared, relocatable table with a prefix, in a program that has its own float3. */
#include "expect.h"

#include <release_shared.h>

int main(void) {
    start();
    float unit = 4, *out = upload(&unit, sizeof unit);
    float3 box = {2, 3, 4};
    CUK_CHECK(cuk_variable_write(old_VARIABLE_unit, 0, &unit, sizeof unit));
    CUK_CHECK(old_launch_volume((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(1)}, box, out));
    EXPECT(read_float(out) == 6);

    cuk_kernel_id id = NULL;
    CUK_CHECK(cuk_table_find(TABLE_release_shared, "volume", &id));
    EXPECT(id == old_KERNEL_volume);
    CUK_CHECK(cuk_free(out));
    return 0;
}
