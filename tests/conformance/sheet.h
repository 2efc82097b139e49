/* What a conformance kernel fills in: a row for each expression, and a column for each thread's inputs. */
#ifndef CONFORMANCE_SHEET_H
#define CONFORMANCE_SHEET_H

#include <stdint.h>

enum { MOST_ROWS = 512, ROW_TEXT_BYTES = 120, USUAL_COLUMNS = 4096, DYNAMIC_SHARED_BYTES = 226 * 1024 };

enum row_kind { ROW_INPUT, ROW_EXACT, ROW_NEAR };

struct row {
    char text[ROW_TEXT_BYTES];
    enum row_kind kind;
    int fraction_bits, least_exponent; /* of its floating-point format; both 0 for an integer */
    double ulps, absolute;             /* a ROW_NEAR result may be off by the larger of the two */
};

struct layout {
    unsigned row_count;
    struct row rows[MOST_ROWS];
};

struct sheet {
    struct layout *layout;
    uint64_t *cells; /* row after row, each an integer or the bits of a double; null to learn the layout alone */
    unsigned columns;
};

#endif
