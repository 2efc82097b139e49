#include "base/settings.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

cuk__settings cuk__the_settings;
uint64_t cuk__modes;

static uint64_t modes_set_from_code; /* under CUK__LOCK_START */

static const char blanks[] = " \t\r\n";

static bool is_blank(const char *text) {
    return text[strspn(text, blanks)] == '\0';
}

/* Not tolower, which in a Turkish locale does not turn "HIP" into "hip". */
static bool is_word(const char *text, const char *word) {
    text += strspn(text, blanks);
    for (; *word; text++, word++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *word)
            return false;
    return is_blank(text);
}

cuk_status cuk__parse_choice(const char *setting, const char *text, const char *const *choices, unsigned *index) {
    for (*index = 0; choices[*index]; ++*index)
        if (is_word(text, choices[*index]))
            return CUK_OK;
    cuk__fail(CUK_ERROR_INVALID, "%s is \"%.100s\"; the valid values are", setting, text);
    for (size_t i = 0; choices[i]; i++)
        cuk__append("%s %s", i ? "," : "", choices[i]);
    return CUK_ERROR_INVALID;
}

cuk_status cuk__read_choice(const char *variable, const char *const *choices, unsigned *index) {
    const char *text = getenv(variable);
    return text && !is_blank(text) ? cuk__parse_choice(variable, text, choices, index) : CUK_OK;
}

static cuk_status read_switch(const char *variable, bool *on) {
    static const char *const choices[] = {"0", "1", "off", "on", "false", "true", "no", "yes", NULL};
    unsigned index = *on;
    CUK__TRY(cuk__read_choice(variable, choices, &index));
    *on = index % 2 == 1;
    return CUK_OK;
}

static cuk_status read_cpu_threads(unsigned *threads) {
    const char *text = getenv("CUDAKERNELS_CPU_THREADS");
    if (!text || is_blank(text))
        return CUK_OK;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (!is_blank(end) || value < 1 || value > CUK__MAX_CPU_THREADS)
        return cuk__fail(CUK_ERROR_INVALID, "CUDAKERNELS_CPU_THREADS is \"%.100s\"; the valid values are 1 to %d", text,
                         CUK__MAX_CPU_THREADS);
    *threads = (unsigned)value;
    return CUK_OK;
}

static void switch_modes(uint64_t modes, bool on) {
    uint64_t before = cuk__load(&cuk__modes);
    cuk__store(&cuk__modes, on ? before | modes : before & ~modes);
}

cuk_status cuk__settings_read(void) {
    static const char *const orders[] = {"forward", "reverse", "shuffle", NULL};
    cuk__settings settings = {.specialize = true};
    unsigned order = 0;
    bool check = false;
    CUK__TRY(read_cpu_threads(&settings.cpu_threads));
    CUK__TRY(cuk__read_choice("CUDAKERNELS_CPU_ORDER", orders, &order));
    CUK__TRY(read_switch("CUDAKERNELS_CHECK", &check));
    CUK__TRY(read_switch("CUDAKERNELS_PROFILE", &settings.print_profile));
    CUK__TRY(read_switch("CUDAKERNELS_SPECIALIZE", &settings.specialize));
    settings.cpu_order = (cuk__thread_order)order;
    cuk__the_settings = settings;
    switch_modes(CUK__CHECK & ~modes_set_from_code, check);
    switch_modes(CUK__PROFILE & ~modes_set_from_code, settings.print_profile);
    return CUK_OK;
}

void cuk__set_mode(uint64_t mode, bool on) {
    cuk__lock(CUK__LOCK_START);
    modes_set_from_code |= mode;
    switch_modes(mode, on);
    cuk__unlock(CUK__LOCK_START);
}
