/* Colours are named by role. Each role has one mid-tone colour that reads on both dark and light
 * backgrounds, so nothing needs to know which the terminal has. */
#ifndef DROVER_CANVAS_INK_H
#define DROVER_CANVAS_INK_H

#include "drover/base/common.h"

enum { INK_HUES = 8, INK_HEATS = 6 };

typedef enum {
    INK_PLAIN,
    INK_STRONG,
    INK_FAINT,
    INK_KEY,
    INK_CHOSEN,
    INK_GOOD,
    INK_WARNING,
    INK_DANGER,
    INK_COLD,
    INK_WALL,
    INK_DOG,
    INK_CROWDED,
    INK_FRIGHTENED,
    INK_PENNED,
    INK_HUE,                       /* the first of INK_HUES, round the colour wheel */
    INK_HEAT = INK_HUE + INK_HUES, /* the first of INK_HEATS, from cold to hot */
    INK_COUNT = INK_HEAT + INK_HEATS
} Ink;

typedef enum { COLORS_NONE, COLORS_8, COLORS_256 } ColorDepth;

enum { COLOR_DEFAULT = -1 };

typedef struct {
    int16_t color; /* an index into the terminal's palette, or COLOR_DEFAULT */
    bool bold, reverse, underline;
} Style;

Style ink_style(Ink ink, ColorDepth depth);

#endif
