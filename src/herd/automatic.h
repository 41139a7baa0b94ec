/* The automatic dogs, one for each goal. Each knows only what a player can see, and proposes the
 * move for this step. */
#ifndef HERD_AUTOMATIC_H
#define HERD_AUTOMATIC_H

#include "drover/herd/guide.h"
#include "navigator.h"

/* The loose sheep in one square of the grid, who vote together. */
typedef struct {
    int count;
    Vec2 sum; /* of their positions */
} Bunch;

/* It starts as zeros, and its navigator. */
typedef struct {
    Navigator *nav;
    int steps_to_plan; /* set it to 0 once somebody else has moved the dog */
    bool has_directions;
    Edges directions_edges;
    Vec2 directions[NODES_MAX]; /* unit vectors; zero where there is no way to the gate */
    float worth[NODES_MAX], weights[NODES_MAX];
    Bunch bunches[NODES_MAX];
} AutoPen;

Vec2 auto_pen_move(AutoPen *dog);

/* For a dog that somebody else moves. `before` was the last advice. */
Coaching auto_pen_advise(AutoPen *dog, Coaching before);

/* The dog of Strömbom and others (2014), which collects strays and drives the rest. */
Vec2 auto_corner_start(const Flock *flock);
Vec2 auto_corner_move(const Flock *flock, Vec2 dog);

#endif
