/* A sheet as text. Each line is "expression -> results", from the first column on: integers in hexadecimal, the rest in
   decimal. An exact row shows a few columns, then "#" and a digest of them all. */
#ifndef CONFORMANCE_ANSWERS_H
#define CONFORMANCE_ANSWERS_H

#include <stdbool.h>
#include <stdio.h>

#include "sheet.h"

/* The sheet is in host memory. */
void write_answers(FILE *file, const struct sheet *sheet, bool every_column);

/* Prints each row that disagrees with `answers`, and returns how many do. */
int count_disagreements(const struct sheet *sheet, const char *answers);

#endif
