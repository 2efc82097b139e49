#include "results.h"

#include <table_forms.h>

static cuk_kernel_info describe(cuk_kernel_id id) {
    cuk_kernel_info info;
    assert_ok(cuk_kernel_describe(id, &info));
    return info;
}

static void assert_parameter(cuk_kernel_id id, size_t index, const char *name, const char *type, size_t size) {
    cuk_kernel_info info = describe(id);
    assert_true(index < info.parameter_count);
    assert_string_equal(info.parameters[index].name, name);
    assert_string_equal(info.parameters[index].type, type);
    assert_int_equal(info.parameters[index].size, size);
}

static void kernels_are_listed_in_row_order(void **state) {
    (void)state;
    assert_ptr_equal(cuk_table_kernel(TABLE_table_forms, 0), KERNEL_plain);
    assert_ptr_equal(cuk_table_kernel(TABLE_table_forms, 1), KERNEL_file_static);
    assert_ptr_equal(cuk_table_kernel(TABLE_table_forms, 31), KERNEL_doubled);
    assert_null(cuk_table_kernel(TABLE_table_forms, 32));
    assert_null(cuk_table_kernel(TABLE_table_forms, SIZE_MAX));
}

static void every_kernel_is_found_by_its_name(void **state) {
    (void)state;
    cuk_kernel_id found = NULL;
    for (size_t i = 0; cuk_table_kernel(TABLE_table_forms, i); i++) {
        cuk_kernel_id id = cuk_table_kernel(TABLE_table_forms, i);
        assert_ok(cuk_table_find(TABLE_table_forms, describe(id).name, &found));
        assert_ptr_equal(found, id);
    }
    assert_fails(cuk_table_find(TABLE_table_forms, "left_out", &found), CUK_ERROR_INVALID, "table_forms", "left_out");
}

static void names_are_the_rows_own(void **state) {
    (void)state;
    assert_string_equal(describe(KERNEL_complex).name, "complex");
    assert_string_equal(describe(KERNEL_scaled_by_3).name, "scaled_by_3");
    assert_string_equal(describe(KERNEL_edition).source, "conv_2d");
}

static void parameters_have_names_types_and_sizes(void **state) {
    (void)state;
    assert_int_equal(describe(KERNEL_tick).parameter_count, 0);
    assert_int_equal(describe(KERNEL_tick_too).parameter_count, 0);
    assert_int_equal(describe(KERNEL_sixty_four).parameter_count, 64);
    assert_parameter(KERNEL_sixty_four, 63, "p63", "int", 4);
    assert_parameter(KERNEL_scalars, 3, "old_flag", "bool", 1);
    assert_parameter(KERNEL_scalars, 5, "wide", "unsigned long long", 8);
    assert_parameter(KERNEL_scalars, 8, "dim3", "int", 4);
    assert_parameter(KERNEL_structs, 1, "box", "struct box", sizeof(struct box));
    assert_parameter(KERNEL_structs, 2, "cells", "const tile", sizeof(tile));
    assert_parameter(KERNEL_qualified, 1, "in", "const int *", sizeof(void *));
    assert_parameter(KERNEL_qualified, 2, "rows", "const int[][2]", sizeof(void *));
    assert_parameter(KERNEL_vectors, 4, "f4", "float4", 16);
    assert_parameter(KERNEL_nameless, 1, "", "const float *", sizeof(void *));
    assert_parameter(KERNEL_takes_function, 0, "callback", "void (*)(int, int)", sizeof(void *));
    assert_parameter(KERNEL_doubled, 0, "value", "int *", sizeof(void *));
    assert_parameter(KERNEL_doubled, 1, "unused", "float4", 16);
}

static void parameters_have_kinds(void **state) {
    (void)state;
    assert_int_equal(describe(KERNEL_scalars).parameters[8].kind, CUK_PARAMETER_SIGNED);
    assert_int_equal(describe(KERNEL_scalars).parameters[5].kind, CUK_PARAMETER_UNSIGNED);
    assert_int_equal(describe(KERNEL_structs).parameters[1].kind, CUK_PARAMETER_OTHER);
    assert_int_equal(describe(KERNEL_qualified).parameters[2].kind, CUK_PARAMETER_POINTER);
    assert_int_equal(describe(KERNEL_takes_function).parameters[0].kind, CUK_PARAMETER_POINTER);
    assert_int_equal(describe(KERNEL_doubled).parameters[0].kind, CUK_PARAMETER_POINTER);
}

int test_listing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_are_listed_in_row_order), cmocka_unit_test(every_kernel_is_found_by_its_name),
        cmocka_unit_test(names_are_the_rows_own),          cmocka_unit_test(parameters_have_names_types_and_sizes),
        cmocka_unit_test(parameters_have_kinds),
    };
    return cmocka_run_group_tests_name("listing", tests, NULL, NULL);
}
