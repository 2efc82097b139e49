#include "common.h"

int main(void) {
    start_backend_or_skip();
    return test_blocks() + test_warps() + test_groups();
}
