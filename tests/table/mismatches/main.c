/* Each kind of mismatch that only a launch can find, and how it is caught. tests/build/mistakes.sh has those that the
   build finds. */
#include "fixtures.h"

#include <table_mismatches.h>

#include <stdio.h>

static const struct mismatch {
    const char *kind, *row;
    const char *phrase; /* of the refusal; null if the launch is accepted */
} mismatches[] = {
    {"float for double", "narrower", "size 4 and alignment 4 for the C compiler, but size 8"},
    {"int for float", "number_for_float", "is an integer in"},
    {"double for a pointer", "float_for_pointer", "but a pointer in the source"},
    {"__half for bfloat16", "other_half", "is a __half"},
    {"int2 for float2", "other_vector", "member `x` is an integer"},
    {"a struct's size", "shorter", "size 8"},
    {"a struct's alignment", "less_aligned", "alignment 4 for the C compiler, but size 8 and alignment 8"},
    {"members in another order", "reordered", "member `width` is at offset 0"},
    {"a member's kind", "other_member", "member `count` is an integer"},
    {"a member's size", "narrower_member", "member `low` has size 4"},
    {"an array within a nested struct", "other_inner", "member `inner.cells[0]`"},
    {"what a pointer points to: size", "to_narrower", "what it points to has size 4"},
    {"what a pointer points to: kind", "to_other_kind", "but floating-point"},
    {"what a pointer points to: members", "to_reordered", "member `width`"},
    {"what a pointer to a pointer points to", "to_pointers", "what it points to has size 4"},
    {"a two-dimensional array's elements", "to_rows", "what it points to has size 4"},
    {"what a member points to", "other_target", "member `data[0]` has size 4"},
    {"a typedef of a pointer", "buffer", "`[0]` has size 4"},
    {"a typedef of an array", "triple", "`[0]` has size 4"},
    {"a typedef of a pointer to an array", "to_shorter_rows", "`[0]` has size 12"},
    {"a member that points to an array", "holds_rows", "`rows[0][0]` is an integer"},
    {"the caller's macro for a type", "with_macro", "has size 8 and alignment 8 in"},
    {"the caller's macro chooses a typedef: size", "typedef_real", "has size 8"},
    {"the caller's macro chooses a typedef: kind", "typedef_kind", "is an integer"},
    {"the caller's macro chooses the vector behind a pointer", "to_vector", "what it points to has size 32"},
    {"the caller's macro chooses the struct behind a pointer", "to_pair", "what it points to has size 16"},
    {"the caller's macro changes a member", "holds_real", "member `step` has size 8"},
    {"the caller's macro removes a member", "conditional", "has size 4"},
    {"the caller's macro chooses another row", "other_row", "has size 8"},
    {"the caller's macro adds a parameter", "longer_row", "has 2 parameters"},
    {"the caller's #pragma pack moves a member", "packed", "has size 9"},
#ifndef _MSC_VER
    {"the caller's -fshort-enums", "two_enums", "has size 2"},
#endif
    {"the caller's #pragma pack moves no member", "packed_tail", "has size 12"},
    {"the caller's macro widens an integer", "wider_index", "has size 8"},
    {"the caller's macro for what a pointer points to", "to_with_macro", "what it points to has size 8"},
    {"a macro that only one of two calling files has", "in_one_file", "has size 8"},
    {"the caller's macro for an inner length", "inner_length", "has length 3"},
    {"an inner length that every C file has wrong", "fixed_length", "has length 2"},
    {"an integer for a pointer", "number_for_pointer", NULL},
    {"unsigned for int", "other_sign", NULL},
    {"what a pointer points to: sign", "to_other_sign", NULL},
    {"a struct that only the caller sees as opaque", "to_hidden", NULL},
    {"a row that the caller does not see", "hidden_row", NULL},
    {"bits for __half, void *, an opaque struct, an enum for int, padding", "harmless", NULL},
    {"a pointer to a struct that neither side defines", "undefined", NULL},
    {"not caught: renamed members, an enum's values, a struct behind a member's pointer", "unseen", NULL},
};

static cuk_status launch_with_zeros(cuk_kernel_id id) {
    static _Alignas(16) char zeros[64];
    return cuk_launch(id, single(NULL), (void *[]){zeros, zeros, zeros, zeros, zeros, zeros});
}

static void check_mismatch(const struct mismatch *m) {
    printf("%-84s %s\n", m->kind, m->phrase ? "refused" : "accepted");
    cuk_kernel_id id;
    assert_ok(cuk_table_find(TABLE_table_mismatches, m->row, &id));
    collected_log();
    /* A second launch, and check mode, give the same answer. */
    for (int launch = 0; launch < 3; launch++) {
        cuk_set_check(launch == 2);
        if (m->phrase)
            assert_fails(launch_with_zeros(id), CUK_ERROR_INVALID, m->row, m->phrase);
        else
            assert_ok(launch_with_zeros(id));
        assert_string_equal(collected_log(), "");
    }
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
    assert_fails(launch_in_one_file(single(NULL), 2), CUK_ERROR_INVALID, "other_file.cpp");
#endif
}

static void variables_are_compared(void **state) {
    (void)state;
    reordered value = {0};
    assert_fails(cuk_variable_read(VARIABLE_narrower_array, 0, &value, sizeof value), CUK_ERROR_INVALID,
                 "`narrower_array`", "size 4", "size 8");
    assert_fails(cuk_variable_write(VARIABLE_narrower_array, 0, &value, sizeof value), CUK_ERROR_INVALID,
                 "`narrower_array`", "size 4", "size 8");
    assert_fails(cuk_variable_write(VARIABLE_reordered_variable, 0, &value, sizeof value), CUK_ERROR_INVALID,
                 "`reordered_variable`", "member `width`");
}

static void long_double_is_refused_on_a_gpu(void **state) {
    (void)state;
#ifdef WITH_LONG_DOUBLE
    const bool works = on_cpu() || sizeof(long double) == sizeof(double);
    const char *phrase = works ? NULL : "uses long double";
    check_mismatch(&(struct mismatch){"long double", "long_double", phrase});
    check_mismatch(&(struct mismatch){"a long double member", "holds_long_double", phrase});
    check_mismatch(&(struct mismatch){"a pointer to long double", "to_long_double", phrase});
#else
    skip();
#endif
}

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mismatch_is_caught_as_the_manual_says),
        cmocka_unit_test(a_launcher_is_refused_too_and_the_calling_file_is_named),
        cmocka_unit_test(variables_are_compared),
        cmocka_unit_test(long_double_is_refused_on_a_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
