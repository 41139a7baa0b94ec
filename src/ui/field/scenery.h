/* Draws what stands on the field, and the hunters that cross it. */
#ifndef DROVER_UI_SCENERY_H
#define DROVER_UI_SCENERY_H

#include "camera.h"
#include "drover/herd/dog.h"

/* Marks on the ground go under the flock: the field's edge, and the ring round the goal. */
void scenery_draw_marks(Canvas *canvas, const Camera *camera, Goal goal);

/* Signs go over it: the waypoints' numbers, and the goal's name. */
void scenery_draw_signs(Canvas *canvas, const Camera *camera, const Shapes *shapes, Goal goal);

/* Walls, the pen and posts, all in INK_WALL, by which the flock's layer knows them. */
void scenery_draw_solids(Canvas *canvas, const Camera *camera, const Shapes *shapes);

void scenery_draw_hunters(Canvas *canvas, const Camera *camera, const Flock *flock, const Dog *dog);

/* A dotted circle of the field, or the part of it within `half_angle` of the direction `facing`. */
typedef struct {
    Vec2 center;
    float radius;
    Vec2 facing;
    float half_angle;
} Arc;

void scenery_draw_arc(Canvas *canvas, const Camera *camera, Arc arc, Ink ink);

#endif
