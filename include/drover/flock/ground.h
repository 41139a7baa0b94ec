/* The solid things on a field: posts, walls and the pen's walls, indexed so that a query costs the
 * same however many stand elsewhere. The field's edges are not its business. Queries change
 * nothing, so threads may share one. */
#ifndef DROVER_FLOCK_GROUND_H
#define DROVER_FLOCK_GROUND_H

#include "drover/base/error.h"
#include "drover/flock/shapes.h"

typedef struct Ground Ground;

typedef struct {
    float distance; /* to the solid's surface */
    Vec2 away;      /* the unit normal there */
} Contact;

enum { PEN_WALLS = 5 };

/* Three whole sides, and the two pieces beside the gate. */
void pen_walls(const Pen *pen, Wall walls[PEN_WALLS]);
bool pen_contains(const Pen *pen, Vec2 point);
Vec2 pen_gate(const Pen *pen);    /* the middle of the opening */
Vec2 pen_outward(const Pen *pen); /* the unit direction out through it */

/* Keeps no pointer into `shapes`. `size` is the field's width and height. */
Ground *ground_create(const Shapes *shapes, Vec2 size, Error *error);
void ground_destroy(Ground *ground);

bool ground_is_empty(const Ground *ground);

/* On the field, and neither in a solid nor in the pen. */
bool ground_is_free(const Ground *ground, Vec2 point);

/* The free point nearest to `point`. False if the field has none. */
bool ground_nearest_free(const Ground *ground, Vec2 point, Vec2 *found);

/* The nearest solid within `reach` of `point`, if there is one. */
bool ground_nearest(const Ground *ground, Vec2 point, float reach, Contact *contact);

/* The first solid that a disc of radius `margin` would touch, going from `from` to `to`. */
bool ground_look(const Ground *ground, Vec2 from, Vec2 to, float margin, Contact *contact);

/* Where a move ends: at `to`, or sliding along what is in the way. It crosses nothing at any
 * speed. */
Vec2 ground_move(const Ground *ground, Vec2 from, Vec2 to);

#endif
