/* The cheapest way to move the cursor. */
#ifndef DROVER_TERM_MOTION_H
#define DROVER_TERM_MOTION_H

#include "controls.h"
#include "drover/canvas/canvas.h"

enum { MOTION_REACH = 256 };

/* The cursor's column when its place is not known. */
enum { NOWHERE = -1 };

/* Spelling a control is slow, so relative moves are spelt once, by distance. */
typedef struct {
    Speller *spell;
    Sequence left[MOTION_REACH], right[MOTION_REACH], up[MOTION_REACH], down[MOTION_REACH];
    Sequence to_column[MOTION_REACH];
} Motions;

void motions_init(Motions *motions, Speller *spell);
Sequence motions_between(const Motions *motions, Spot from, Spot to);

#endif
