/* Colours are named by role: an ink for the glyph, and a paper for the background. Each ink has one
 * mid-tone colour that reads on both dark and light, so nothing needs to know which the terminal
 * has. A theme gives the papers their colours. */
#ifndef DROVER_CANVAS_INK_H
#define DROVER_CANVAS_INK_H

#include "drover/base/common.h"

enum { INK_HUES = 8, INK_HEATS = 6, PAPER_COUNT = 256 };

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
    int16_t color, background; /* indexes into the terminal's palette, or COLOR_DEFAULT */
    bool bold, reverse, underline;
} Style;

typedef struct {
    uint8_t background;
    uint8_t foreground; /* for the inks that would otherwise take the terminal's own */
} PaperColors;

/* Indexes into the 256 standard colours, where 0 keeps the plain look (black is 16). A terminal
 * with fewer colours, and a cell whose paper has no background, always get the plain look. */
typedef struct {
    PaperColors papers[PAPER_COUNT];
    uint8_t inks[INK_COUNT]; /* an ink given a colour here is not bold, which costs many bytes */
} Theme;

/* The plain look. */
Style ink_style(Ink ink, ColorDepth depth);

#endif
