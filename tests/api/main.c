/* Runs the topics that the arguments name, on the back end that CUDAKERNELS_BACKEND names. */
#include "api.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int make_word(void **state) {
    *state = device_zeros(sizeof(unsigned));
    return 0;
}

int free_word(void **state) {
    return cuk_free(*state) != CUK_OK;
}

int check_mode_on(void **state) {
    (void)state;
    cuk_set_check(true);
    return 0;
}

int check_mode_off(void **state) {
    (void)state;
    cuk_set_check(false);
    return 0;
}

static int run_topic(const char *name) {
    static const struct {
        const char *name;
        int (*run)(void);
    } topics[] = {
#define TOPIC(name) {#name, test_##name},
#include <topics.def>
    };
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strcmp(topics[i].name, name) == 0)
            return topics[i].run();
    fprintf(stderr, "there is no topic \"%s\"\n", name);
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s TOPIC...\n", argv[0]);
        return EXIT_FAILURE;
    }
    start_backend_or_skip();
    int failures = 0;
    for (int i = 1; i < argc; i++)
        failures += run_topic(argv[i]);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
