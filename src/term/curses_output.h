/* Corrects the habits of curses that cannot be turned off. */
#ifndef DROVER_TERM_CURSES_OUTPUT_H
#define DROVER_TERM_CURSES_OUTPUT_H

#include <stdio.h>

#include "color_pairs.h"

/* Writes bytes that draw what `text` does, which must start and end with the plain pen. They start
 * with the colours that the terminal `has`, and it returns those that they leave it with.
 * For `short_moves`, it must take a column alone, and stay in a row that it has just filled. */
ColorPair curses_output_correct(const char *text, const ColorPairs *pairs, ColorPair has,
                                bool short_moves, FILE *out);

#endif
