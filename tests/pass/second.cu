#define EDITION 2
#include "host_state.cuh"

extern "C" int get_precision(void) {
    return precision();
}
extern "C" int (*inverse_in_second(void))(int) {
    return inverse;
}
extern "C" int edition_of_second(void) {
    int (*volatile function)() = edition_again;
    return function();
}
extern "C" int call_the_first(void) {
    return doubled(from_the_first());
}
