/* The cheapest way to move the cursor. */
#ifndef DROVER_TERM_MOTION_H
#define DROVER_TERM_MOTION_H

#include "controls.h"

enum { MOTION_REACH = 256, NOWHERE = -1 };

/* The column is NOWHERE if the cursor's place is not known. */
typedef struct {
    int column, row;
} Spot;

/* Spelling a control is slow, so relative moves are spelt once, by distance. */
typedef struct {
    Speller *spell;
    Sequence left[MOTION_REACH], right[MOTION_REACH], up[MOTION_REACH], down[MOTION_REACH];
    Sequence to_column[MOTION_REACH];
} Motions;

void motions_init(Motions *motions, Speller *spell);
Sequence motions_between(const Motions *motions, Spot from, Spot to);

#endif
