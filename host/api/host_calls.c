/* What a source's own host code needs when it runs on the CPU back end: see device/cpu/runtime. */
#include "runtime/start.h"

#include <cpu/host_calls.h>

static CUK__THREAD_LOCAL int last_error;
static uint64_t fault;

int *cuk__host_last_error(void) {
    return &last_error;
}

int cuk__host_fault(void) {
    return (int)cuk__load(&fault);
}

void cuk__host_set_fault(int code) {
    cuk__store(&fault, (uint64_t)code);
}

void cuk__host_log(const char *call, const char *text) {
    cuk__log("%s: %s", call, text);
}

cuk_status cuk__host_add_variable(const void *start, size_t bytes) {
    CUK__TRY(cuk__start());
    const cuk__layout layout = {.size = bytes};
    const cuk__code code = {.symbol = start, .layouts = &layout};
    const cuk__row row = {.name = "symbol", .cpu = &code};
    void *address = NULL;
    return cuk__active->variable_address(&row, &code, &address);
}
