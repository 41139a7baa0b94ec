/* Corrects the habits of curses that cannot be turned off. */
#ifndef DROVER_TERM_CURSES_OUTPUT_H
#define DROVER_TERM_CURSES_OUTPUT_H

#include <stdio.h>

#include "color_pairs.h"

/* Writes bytes that draw what `text` does, which must start and end with the plain pen. */
void curses_output_correct(const char *text, const ColorPairs *pairs, FILE *out);

#endif
