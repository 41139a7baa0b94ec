/* A cell together with how it looks on one terminal. */
#ifndef DROVER_TERM_STYLED_CELL_H
#define DROVER_TERM_STYLED_CELL_H

#include <stdio.h>

#include "drover/canvas/canvas.h"

typedef struct {
    Cell cell;
    Style style;
} StyledCell;

static inline StyledCell styled_cell(const Canvas *canvas, int index, ColorDepth depth) {
    return (StyledCell){canvas->cells[index], canvas_style(canvas, canvas->cells[index], depth)};
}

static inline bool styles_match(Style a, Style b) {
    return a.color == b.color && a.background == b.background && a.bold == b.bold &&
           a.reverse == b.reverse && a.underline == b.underline;
}

static inline bool is_blank(StyledCell styled) {
    return styled.cell.glyph == ' ' && !styled.style.reverse && !styled.style.underline;
}

/* Whether the cell's glyph would look right in that style. A blank shows only its background. */
static inline bool can_draw_with(Style pen, StyledCell styled) {
    const bool blank = is_blank(styled) && is_blank((StyledCell){styled.cell, pen});
    return blank ? pen.background == styled.style.background : styles_match(pen, styled.style);
}

static inline bool look_alike(StyledCell a, StyledCell b) {
    return a.cell.glyph == b.cell.glyph && can_draw_with(a.style, b);
}

/* The parameters of SGR that choose a colour, after the text `before`. */
enum { SGR_FOREGROUND = 30, SGR_BACKGROUND = 40 };
static inline void put_color(FILE *out, const char *before, int layer, int color) {
    if (color < 8)
        fprintf(out, "%s%d", before, layer + (color == COLOR_DEFAULT ? 9 : color));
    else if (color < COLOR_RGB)
        fprintf(out, "%s%d;5;%d", before, layer + 8, color);
    else
        fprintf(out, "%s%d;2;%d;%d;%d", before, layer + 8, color >> 16 & 0xff, color >> 8 & 0xff,
                color & 0xff);
}

#endif
