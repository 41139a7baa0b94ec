/* Remembers what a terminal shows, and makes the bytes that turn it into the next canvas. */
#ifndef DROVER_TERM_PAINTER_H
#define DROVER_TERM_PAINTER_H

#include <limits.h>

#include "drover/canvas/canvas.h"
#include "motion.h"

enum { PAINT_EVERYTHING = INT_MAX, PAINT_SPARE = 16 };

typedef struct Painter Painter;

typedef struct {
    char *bytes; /* the painter's, until it paints again; PAINT_SPARE more may be added */
    int length;
    bool whole;  /* no change was left for a later frame */
    Spot cursor; /* where the bytes leave it */
} Painting;

Painter *painter_create(Dialect dialect, Error *error);
void painter_destroy(Painter *painter);

/* Makes the next painting clear the screen and start again, as a canvas of a new size does. */
void painter_forget(Painter *painter);

/* Stops at about `budget` bytes, except that cells of URGENCY_FIRST always go. It fails only for
 * lack of memory. */
bool painter_paint(Painter *painter, const Canvas *canvas, int budget, Painting *out, Error *error);

#endif
