/* The marks and signs on the field, and the hunters that cross it. */
#ifndef DROVER_UI_SCENERY_H
#define DROVER_UI_SCENERY_H

#include "camera.h"
#include "colors.h"
#include "drover/game/game.h"

/* Marks on the ground go under the flock: the field's edge, the dog's reach and the goal. */
void scenery_draw_marks(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

/* Signs go over it: the waypoints' numbers, and the goal's name. */
void scenery_draw_signs(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

void scenery_draw_hunters(Canvas *canvas, const Camera *camera, const Game *game,
                          const FieldStyle *style);

/* A dotted circle of the field, or the part of it within `half_angle` of the direction `facing`. */
typedef struct {
    Vec2 center;
    float radius;
    Vec2 facing;
    float half_angle;
} Arc;

void scenery_draw_arc(Canvas *canvas, const Camera *camera, Arc arc, Ink ink);

#endif
