#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77 };

void start_backend_or_skip(void) {
    cuk_status status = cuk_backend(NULL, NULL);
    if (status == CUK_OK)
        return;
    fprintf(stderr, "not run: %s\n", cuk_last_error());
    exit(status == CUK_ERROR_NO_BACKEND ? SKIPPED : EXIT_FAILURE);
}

bool on_backend(const char *wanted) {
    const char *name = "";
    assert_ok(cuk_backend(&name, NULL));
    return strcmp(name, wanted) == 0;
}

bool on_cpu(void) {
    return on_backend("cpu");
}

void check_status(cuk_status actual, cuk_status expected, const char *const *phrases, const char *file, int line) {
    if (actual != expected) {
        print_error("expected %s, got %s: %s\n", cuk_status_name(expected), cuk_status_name(actual),
                    actual == CUK_OK ? "" : cuk_last_error());
        _fail(file, line);
    }
    for (; *phrases; phrases++) {
        if (!strstr(cuk_last_error(), *phrases)) {
            print_error("\"%s\" is not in the message: %s\n", *phrases, cuk_last_error());
            _fail(file, line);
        }
    }
}
