/* Each kind of mismatch that only a launch can find, and how it is caught. tests/build/mistakes.sh has those that the
   build finds. */
#include "fixtures.h"

#include <table_mismatches.h>

#include <stdio.h>
#include <string.h>

typedef enum outcome { REFUSED, WARNED, HARMLESS, UNSEEN } outcome;

static const char *const outcome_names[] = {"refused", "a warning; refused in check mode", "accepted: it does no harm",
                                            "not caught"};

static const struct mismatch {
    const char *kind, *row;
    outcome outcome;
    const char *phrase;
} mismatches[] = {
    {"float for double", "narrower", REFUSED, "size 4 and alignment 4 for the C compiler, but size 8"},
    {"int for float", "number_for_float", REFUSED, "is a signed integer in"},
    {"double for a pointer", "float_for_pointer", REFUSED, "but a pointer in the source"},
    {"__half for bfloat16", "other_half", REFUSED, "is a __half"},
    {"int2 for float2", "other_vector", REFUSED, "member `x` is a signed integer"},
    {"a struct's size", "shorter", REFUSED, "size 8"},
    {"a struct's alignment", "less_aligned", REFUSED, "alignment 8"},
    {"members in another order", "reordered", REFUSED, "member `width` is at offset 0"},
    {"a member's kind", "other_member", REFUSED, "member `count` is a signed integer"},
    {"a member's size", "narrower_member", REFUSED, "member `low` has size 4"},
    {"an array within a nested struct", "other_inner", REFUSED, "member `inner.cells[0]`"},
    {"an integer for a pointer", "number_for_pointer", WARNED, "is an unsigned integer"},
    {"unsigned for int", "other_sign", WARNED, "but a signed integer"},
    {"what a pointer points to: size", "to_narrower", WARNED, "what it points to has size 4"},
    {"what a pointer points to: kind", "to_other_kind", WARNED, "but floating-point"},
    {"what a pointer points to: members", "to_reordered", WARNED, "member `width`"},
    {"what a pointer to a pointer points to", "to_pointers", WARNED, "what it points to has size 4"},
    {"a two-dimensional array's elements", "to_rows", WARNED, "what it points to has size 4"},
    {"what a member points to", "other_target", WARNED, "member `data[0]` has size 4"},
    {"a typedef of a pointer", "buffer", WARNED, "`[0]` has size 4"},
    {"a typedef of an array", "triple", WARNED, "`[0]` has size 4"},
    {"the caller's macro for a type", "with_macro", REFUSED, "has size 8 and alignment 8 in"},
    {"the caller's macro chooses a typedef: size", "typedef_real", REFUSED, "has size 8"},
    {"the caller's macro chooses a typedef: kind", "typedef_kind", REFUSED, "is a signed integer"},
    {"the caller's macro changes a member", "holds_real", REFUSED, "member `step` has size 8"},
    {"the caller's macro removes a member", "conditional", REFUSED, "has size 4"},
    {"the caller's macro chooses another row", "other_row", REFUSED, "has size 8"},
    {"the caller's macro adds a parameter", "longer_row", REFUSED, "has 2 parameters"},
    {"the caller's #pragma pack moves a member", "packed", REFUSED, "member `value` is at offset 1"},
#ifndef _MSC_VER
    {"the caller's -fshort-enums", "two_enums", REFUSED, "has size 2"},
#endif
    {"the caller's #pragma pack moves no member", "packed_tail", WARNED, "has size 12"},
    {"the caller's macro widens an integer", "wider_index", WARNED, "has size 8"},
    {"the caller's macro for what a pointer points to", "to_with_macro", WARNED, "what it points to has size 8"},
    {"a macro that only one of two calling files has", "in_one_file", WARNED, "has size 8"},
    {"a row that the caller does not see", "hidden_row", HARMLESS, NULL},
    {"bits for __half, void *, an opaque struct, an enum for int, padding", "harmless", HARMLESS, NULL},
    {"a pointer to a struct that neither side defines", "undefined", HARMLESS, NULL},
    {"renamed members, an enum's values, a struct behind a member's pointer", "unseen", UNSEEN, NULL},
};

static cuk_status launch_with_zeros(cuk_kernel_id id) {
    static _Alignas(16) char zeros[64];
    return cuk_launch(id, single(NULL), (void *[]){zeros, zeros, zeros, zeros, zeros, zeros});
}

static void check_mismatch(const struct mismatch *m) {
    printf("%-72s %s\n", m->kind, outcome_names[m->outcome]);
    cuk_kernel_id id;
    assert_ok(cuk_table_find(TABLE_table_mismatches, m->row, &id));
    collected_log();
    for (int launch = 0; launch < 2; launch++) {
        if (m->outcome == REFUSED)
            assert_fails(launch_with_zeros(id), CUK_ERROR_INVALID, m->row, m->phrase);
        else
            assert_ok(launch_with_zeros(id));
        const char *log = collected_log();
        if (m->outcome != WARNED || launch > 0)
            assert_string_equal(log, "");
        else if (!strstr(log, "warning") || !strstr(log, m->row) || !strstr(log, m->phrase))
            fail_msg("the log lacks a warning with \"%s\": %s", m->phrase, log);
    }
    cuk_set_check(true);
    if (m->phrase)
        assert_fails(launch_with_zeros(id), CUK_ERROR_INVALID, m->row, m->phrase);
    else
        assert_ok(launch_with_zeros(id));
    cuk_set_check(false);
}

static void each_mismatch_is_caught_as_the_manual_says(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mismatches); i++)
        check_mismatch(&mismatches[i]);
}

static void a_launcher_is_refused_too_and_the_calling_file_is_named(void **state) {
    (void)state;
    assert_fails(launch_with_macro(single(NULL), 2), CUK_ERROR_INVALID, "parameter `x`", "in the source source");
#ifndef _MSC_VER
    cuk_set_check(true);
    assert_fails(launch_in_one_file(single(NULL), 2), CUK_ERROR_INVALID, "other_file.cpp");
    cuk_set_check(false);
#endif
}

static void variables_are_compared(void **state) {
    (void)state;
    reordered value = {0};
    assert_fails(cuk_variable_read(VARIABLE_narrower_array, 0, &value, sizeof value), CUK_ERROR_INVALID,
                 "`narrower_array`", "size 16", "size 32");
    assert_fails(cuk_variable_write(VARIABLE_reordered_variable, 0, &value, sizeof value), CUK_ERROR_INVALID,
                 "`reordered_variable`", "member `width`");
}

static void long_double_is_refused_on_a_gpu(void **state) {
    (void)state;
#ifdef WITH_LONG_DOUBLE
    const bool works = on_cpu() || sizeof(long double) == sizeof(double);
    const char *phrase = works ? NULL : "uses long double";
    check_mismatch(&(struct mismatch){"long double", "long_double", works ? HARMLESS : REFUSED, phrase});
    check_mismatch(&(struct mismatch){"a long double member", "holds_long_double", works ? HARMLESS : REFUSED, phrase});
    check_mismatch(&(struct mismatch){"a pointer to long double", "to_long_double", works ? HARMLESS : WARNED, phrase});
#else
    skip();
#endif
}

static void an_id_of_another_kind_is_refused(void **state) {
    (void)state;
    assert_fails(launch_with_zeros((cuk_kernel_id)VARIABLE_narrower_array), CUK_ERROR_INVALID, "narrower_array");
    assert_fails(launch_with_zeros((cuk_kernel_id)TABLE_table_mismatches), CUK_ERROR_INVALID, "table_mismatches");
}

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mismatch_is_caught_as_the_manual_says),
        cmocka_unit_test(a_launcher_is_refused_too_and_the_calling_file_is_named),
        cmocka_unit_test(variables_are_compared),
        cmocka_unit_test(long_double_is_refused_on_a_gpu),
        cmocka_unit_test(an_id_of_another_kind_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
