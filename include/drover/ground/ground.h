/* The solid things on a field: posts, walls and the pen's walls, indexed so that a query costs the
 * same however many stand elsewhere. A wall is a thin solid, a five-hundredth of the field's
 * shorter side across. Solids hold off the field too. Queries change nothing, so threads may share
 * one Ground. */
#ifndef DROVER_GROUND_GROUND_H
#define DROVER_GROUND_GROUND_H

#include "drover/base/error.h"
#include "drover/ground/shapes.h"

typedef struct Ground Ground;

typedef struct {
    float distance; /* to the solid's surface; negative inside it */
    Vec2 away;      /* the unit normal there */
} Contact;

/* Keeps no pointer into `shapes`. `size` is the field's width and height. */
Ground *ground_create(const Shapes *shapes, Vec2 size, Error *error);
void ground_destroy(Ground *ground);

bool ground_is_empty(const Ground *ground);

/* No solid is as near to `point` as this. It is quick and rough, and may be negative. */
float ground_clearance(const Ground *ground, Vec2 point);

/* On the field, and neither in a solid nor in the pen. */
bool ground_is_free(const Ground *ground, Vec2 point);

/* The free point nearest to `point`; where solids overlap, to within a 256th of the field. False,
 * at once, if the field has no free patch of that size. */
bool ground_nearest_free(const Ground *ground, Vec2 point, Vec2 *found);

/* Whether an agent may be at `point`: free ground short of the far edges, or with open edges
 * anywhere off the field that is not in a solid. */
bool ground_allows(const Ground *ground, Edges edges, Vec2 point);

/* Moves `point` to the nearest free ground, unless it is allowed. False if there is none. */
bool ground_make_allowed(const Ground *ground, Edges edges, Vec2 *point);

/* `point`, wrapped onto free ground if it lies off a field whose edges are not open. */
Vec2 ground_bring_back(const Ground *ground, Edges edges, Vec2 point);

/* The nearest solid within `reach` of `point`, if there is one. */
bool ground_nearest(const Ground *ground, Vec2 point, float reach, Contact *contact);

/* Moves `point` just off the solid that it is on, if any. False if that leaves it on a solid. */
bool ground_step_off(const Ground *ground, Vec2 *point);

/* The first solid that a disc of radius `margin` would touch, going from `from` to `to`. The
 * contact's distance is how far the disc gets. One that it touches already counts, at distance 0,
 * only if the move closes on it. */
bool ground_look(const Ground *ground, Vec2 from, Vec2 to, float margin, Contact *contact);

/* Where a move ends: at `to`, or sliding along what is in the way or a fence, or in again at the
 * far side. It crosses nothing at any speed. From inside a solid, the only way is out. Clamping or
 * wrapping the end of an open move would not do, since that could carry a point over a wall. */
Vec2 ground_travel(const Ground *ground, Edges edges, Vec2 from, Vec2 to);

#endif
