/* curses has 24-bit colour only under entries that most systems lack, and then no standard colours.
 * So a pair with a background gets two of the 256 colours that merely encode its number, and the
 * real ones are put in their place in curses' output. Nothing about it reaches the terminal.
 *
 * alloc_pair() is not used, since in ncurses 6.1 it does not find the pairs that it has made. */
#ifndef DROVER_TERM_COLOR_PAIRS_H
#define DROVER_TERM_COLOR_PAIRS_H

#include "drover/canvas/canvas.h"

/* The terminal must have 256 colours and CURSES_PAIRS pairs for a background to be used. */
enum { PLAIN_PAIRS = 257, ENCODED_PAIRS = 16384, CURSES_PAIRS = PLAIN_PAIRS + ENCODED_PAIRS };

typedef struct {
    int color, background; /* as in a Style */
} ColorPair;

/* A hash table. All zeros is an empty one. */
typedef struct {
    ColorPair colors[ENCODED_PAIRS];
    bool taken[ENCODED_PAIRS];
    int count;
} ColorPairs;

/* The number of the pair that curses should draw those colours in. */
short color_pairs_find(ColorPairs *pairs, ColorPair colors);

/* The real colours, from those that curses has sent. */
ColorPair color_pairs_decode(const ColorPairs *pairs, ColorPair sent);

/* If room is short, frees every pair that is not among those `shown`. Call it between frames. */
void color_pairs_make_room(ColorPairs *pairs, const short *shown, int count);

#endif
