/* Small pictures, kept as text in src/sprites, where anybody can edit them.
 *
 * A picture is a line "= NAME" and then rows of one width, up to an empty line. Two rows make one
 * row of cells. A letter is half a cell in some colour, and a dot is clear. Any other character is
 * written in its cell, on the colour of that cell's other half. Pictures face right.
 * One may be a strip of frames, side by side with a space between them. */
#ifndef DROVER_CANVAS_SPRITE_H
#define DROVER_CANVAS_SPRITE_H

#include "drover/canvas/canvas.h"

enum { SPRITE_MARK = '@' };

typedef struct {
    const char *text;  /* its first row */
    int stride;        /* from one row to the next */
    int width, height; /* in cells; 0 if there is no such picture */
} Sprite;

typedef struct {
    unsigned inks[128]; /* the Ink for each character; one that has none is clear */
    uint32_t mark;      /* the glyph to write for SPRITE_MARK */
    bool mirrored;
    Urgency urgency;
} SpriteStyle;

/* `file` is without its folder and suffix. This searches the text, so keep what it returns. */
Sprite sprite_find(const char *file, const char *name);

Sprite sprite_frame(Sprite strip, int index, int count);

/* The cell of its SPRITE_MARK, when it is drawn at that corner. */
Spot sprite_mark_at(Sprite sprite, Spot corner, bool mirrored);

/* `corner` is the top left cell. It needs a theme. */
void sprite_draw(Canvas *canvas, Box clip, Sprite sprite, Spot corner, const SpriteStyle *style);

#endif
