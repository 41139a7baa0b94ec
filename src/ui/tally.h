/* The agents in view, summed by the cell that they fall in. */
#ifndef DROVER_UI_TALLY_H
#define DROVER_UI_TALLY_H

#include "drover/canvas/glyphs.h"
#include "view.h"

typedef struct {
    int count, penned;
    uint32_t eldest; /* the lowest id, which speaks for the cell */
    Vec2 heading;    /* summed, like the next two */
    float speed, fright;
    uint16_t dots[BRAILLE_ROWS][BRAILLE_COLUMNS];
} Bin;

/* All zeros is empty. */
typedef struct {
    Box box;
    Bin *bins; /* row by row over the box */
    int capacity;
    int seen;       /* agents in view */
    float crowding; /* how many share a cell with the typical one of them, itself included */
} Tally;

/* An agent in a cell where a wall is already drawn counts in the next cell on its own side, so
 * that no sheep hides. False if there is no memory. */
bool tally_count(Tally *tally, const Canvas *canvas, const View *view, const Flock *flock);
void tally_free(Tally *tally);

#endif
