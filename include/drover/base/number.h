/* Numbers as text. The program never sets LC_NUMERIC, so these are the same in every locale. */
#ifndef DROVER_BASE_NUMBER_H
#define DROVER_BASE_NUMBER_H

#include "drover/base/error.h"

/* Reads all of `text` as one finite decimal number. */
bool number_parse(const char *text, double *value, Error *error);

/* The shortest text that reads back as `value`: as the same float if `as_float`. */
void number_format(char *out, size_t size, double value, bool as_float);

#endif
