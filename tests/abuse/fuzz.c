/* All the text that the library parses: settings, and the parameter lists of rows. TEST_SEED and TEST_INPUTS choose the
   inputs; scripts/fuzz runs millions under the sanitizers. */
#include "fixtures.h"

#include "base/settings.h"
#include "runtime/signature.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 1024, MAX_PARAMETERS = 6 };

static uint64_t seed, inputs;

#define PICK(array) (array)[random_below(&seed, COUNT_OF(array))]

static int read_plan(void **state) {
    (void)state;
    seed = count_from_environment("TEST_SEED", 1);
    inputs = count_from_environment("TEST_INPUTS", 5000);
    return 0;
}

static void append(char *text, const char *more) {
    size_t length = strlen(text);
    snprintf(text + length, ROOM - length, "%s", more);
}

/* Inserts, deletes or changes a few bytes, or none. */
static void mangle(char *text) {
    for (unsigned edits = random_below(&seed, 4); edits > 0; edits--) {
        size_t length = strlen(text);
        char *at = text + random_below(&seed, (unsigned)length + 1);
        const char likely[] = " \t\n()[]{},*_-+%0019";
        unsigned edit = random_below(&seed, 4);
        if (edit == 0 && *at) {
            memmove(at, at + 1, strlen(at));
        } else if (edit == 1) {
            *at = (char)toupper((unsigned char)*at);
        } else if (length + 1 < ROOM) {
            memmove(at + 1, at, strlen(at) + 1);
            *at =
                (char)(edit == 2 ? likely[random_below(&seed, sizeof likely - 1)] : 1 + (int)random_below(&seed, 255));
        }
    }
}

/* Lower case, without the blanks round it. */
static void normalise(const char *text, char *plain) {
    const char blanks[] = " \t\r\n";
    size_t length = 0;
    for (text += strspn(text, blanks); *text; text++)
        plain[length++] = (char)tolower((unsigned char)*text);
    while (length > 0 && strchr(blanks, plain[length - 1]))
        length--;
    plain[length] = '\0';
}

static cuk_status read_setting(const char *variable, const char *text) {
    set_environment(variable, text);
    cuk_status status = cuk__settings_read();
    set_environment(variable, NULL);
    if (status != CUK_OK)
        assert_fails(status, CUK_ERROR_INVALID, variable, "valid values");
    return status;
}

static void fuzz_choice(const char *variable, const char *const *choices, unsigned count, bool (*took)(unsigned)) {
    for (uint64_t input = 0; input < inputs; input++) {
        char text[ROOM] = "";
        char plain[ROOM];
        append(text, choices[random_below(&seed, count)]);
        mangle(text);
        normalise(text, plain);
        unsigned expected = 0;
        while (*plain && expected < count && strcmp(plain, choices[expected]) != 0)
            expected++;
        bool accepted = read_setting(variable, text) == CUK_OK;
        if (accepted != (expected < count) || (accepted && !took(expected)))
            fail_msg("%s=\"%s\" is misread", variable, text);
    }
}

static bool took_order(unsigned choice) {
    return cuk__the_settings.cpu_order == (cuk__thread_order)choice;
}

static bool took_switch(unsigned choice) {
    return cuk__mode_on(CUK__CHECK) == (choice % 2 == 1);
}

static void a_choice_is_accepted_only_if_it_is_one(void **state) {
    (void)state;
    const char *const orders[] = {"forward", "reverse", "shuffle"};
    const char *const switches[] = {"0", "1", "off", "on", "false", "true", "no", "yes"};
    fuzz_choice("CUDAKERNELS_CPU_ORDER", orders, COUNT_OF(orders), took_order);
    fuzz_choice("CUDAKERNELS_CHECK", switches, COUNT_OF(switches), took_switch);
}

static void a_thread_count_is_read_as_written_or_refused(void **state) {
    (void)state;
    const char *const starts[] = {"1", "16", "1024", "1025", "4294967297", "18446744073709551617"};
    for (uint64_t input = 0; input < inputs; input++) {
        char text[ROOM] = "";
        char plain[ROOM];
        append(text, PICK(starts));
        mangle(text);
        normalise(text, plain);
        double value = strtod(plain, NULL);
        bool in_range = !*plain || (value >= 1 && value <= CUK__MAX_CPU_THREADS);
        bool accepted = read_setting("CUDAKERNELS_CPU_THREADS", text) == CUK_OK;
        if (accepted ? !in_range || cuk__the_settings.cpu_threads != value
                     : in_range && !plain[strspn(plain, "0123456789")])
            fail_msg("CUDAKERNELS_CPU_THREADS=\"%s\" is misread", text);
    }
}

/* A declaration is `before`, the name and `after`. Each space in them stands for any blanks. */
typedef struct form {
    const char *before, *after, *type;
} form;

static const form forms[] = {
    {"int ", "", "int"},
    {"unsigned ", "", "unsigned"},
    {"unsigned long long int ", "", "unsigned long long int"},
    {"unsigned __int64 ", "", "unsigned __int64"},
    {"const size_t ", "", "const size_t"},
    {"size_t const ", "", "size_t const"},
    {"_Bool ", "", "bool"},
    {"struct point ", "", "struct point"},
    {"enum side ", "", "enum side"},
    {"const float * __restrict__ ", "", "const float *"},
    {"float*restrict ", "", "float *"},
    {"const struct point * const * ", "", "const struct point *const *"},
    {"float ", " [ 4 ]", "float[4]"},
    {"float ( * ", " ) [ WIDTH ]", "float (*)[WIDTH]"},
    {"void ( * ", " ) ( int , float )", "void (*)(int, float)"},
};

static void append_spaced(char *list, const char *text) {
    const char *const blanks[] = {" ", "  ", "\t", "\n "};
    for (; *text; text++)
        append(list, *text == ' ' ? PICK(blanks) : (char[]){*text, '\0'});
}

static unsigned draw_list(char *list, cuk_parameter *expected) {
    const char *const names[] = {"",         "x",     "n_2", "integer",          "restricted",
                                 "constant", "point", "_in", "\xc3\xa9t\xc3\xa9"};
    unsigned count = random_below(&seed, MAX_PARAMETERS + 1);
    for (unsigned i = 0; i < count; i++) {
        const form *chosen = &PICK(forms);
        expected[i] = (cuk_parameter){.name = PICK(names), .type = chosen->type};
        append_spaced(list, i ? " , " : "");
        append_spaced(list, chosen->before);
        append(list, expected[i].name);
        append_spaced(list, chosen->after);
    }
    return count;
}

/* The list and the room are blocks of their exact sizes, so that AddressSanitizer sees one byte too many. */
static char *parse(const char *list, unsigned count, cuk_parameter *parsed) {
    size_t list_bytes = strlen(list) + 1;
    size_t room_bytes = cuk__signature_room(list, count);
    char *copy = malloc(list_bytes);
    char *room = malloc(room_bytes ? room_bytes : 1);
    if (!copy || !room)
        abort();
    cuk__signature_parse(memcpy(copy, list, list_bytes), count, parsed, room);
    free(copy);
    for (unsigned i = 0; i < count; i++) {
        assert_in_range(parsed[i].type + strlen(parsed[i].type) - room, 1, room_bytes - 1);
        assert_non_null(strstr(list, parsed[i].name));
    }
    return room;
}

static void declarations_give_their_names_and_types(void **state) {
    (void)state;
    for (uint64_t input = 0; input < inputs; input++) {
        char list[ROOM] = "";
        cuk_parameter expected[MAX_PARAMETERS];
        cuk_parameter parsed[MAX_PARAMETERS];
        unsigned count = draw_list(list, expected);
        char *room = parse(list, count, parsed);
        for (unsigned i = 0; i < count; i++) {
            assert_string_equal(parsed[i].name, expected[i].name);
            assert_string_equal(parsed[i].type, expected[i].type);
        }
        free(room);
    }
}

static void any_text_stays_inside_its_room(void **state) {
    (void)state;
    const char *const pieces[] = {
        "(", ")", "[", "]", "{", ",", "*", "a", " ", "_Bool", "int", "typeof", "__attribute__"};
    for (uint64_t input = 0; input < 2 * inputs; input++) {
        char list[ROOM] = "";
        cuk_parameter parsed[MAX_PARAMETERS];
        if (input % 2)
            draw_list(list, parsed);
        for (unsigned left = random_below(&seed, 12); left > 0; left--)
            append(list, PICK(pieces));
        mangle(list);
        free(parse(list, random_below(&seed, MAX_PARAMETERS + 1), parsed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_choice_is_accepted_only_if_it_is_one),
        cmocka_unit_test(a_thread_count_is_read_as_written_or_refused),
        cmocka_unit_test(declarations_give_their_names_and_types),
        cmocka_unit_test(any_text_stays_inside_its_room),
    };
    return cmocka_run_group_tests(tests, read_plan, NULL);
}
