/* Shapes as the editor handles them: made from cells, found under one, and outlined. */
#ifndef DROVER_UI_SKETCH_H
#define DROVER_UI_SKETCH_H

#include "drover/scene/shapes.h"
#include "ui/picture/camera.h"

/* The field as it is seen. */
typedef struct {
    const Camera *camera;
    const Shapes *shapes;
} Sketch;

/* A cell's point on the field, in numbers no longer than they need be. */
Vec2 sketch_point(Sketch sketch, Spot spot);

/* Each new shape has the index that it should be inserted at. A wall's ends join the fence or
 * another wall in the same cell, so that what looks shut is shut. */
Shape sketch_wall(Sketch sketch, Vec2 from, Vec2 to);
Shape sketch_post(Sketch sketch, Vec2 center, float share_of_width);
Shape sketch_waypoint(Sketch sketch, Vec2 point);
Shape sketch_pen(Sketch sketch, Vec2 corner, Vec2 opposite);

/* The pen, with its gate on the next side clockwise. */
Shape sketch_turn_gate(Sketch sketch);

/* It stops at the edges of the field. */
Shape sketch_move(Sketch sketch, Shape shape, Vec2 offset);

/* The shape nearest to a point, if any is within a cell of it. */
bool sketch_find(Sketch sketch, Vec2 point, Shape *found);

void sketch_outline(Sketch sketch, Shape shape, Canvas *canvas);

#endif
