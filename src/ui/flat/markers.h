/* The marks and signs on the field, and the hunters that cross it. */
#ifndef DROVER_UI_MARKERS_H
#define DROVER_UI_MARKERS_H

#include "colors.h"
#include "drover/game/game.h"
#include "ui/picture/camera.h"

/* Marks on the ground go under the flock: the field's edge, the dog's reach and the goal. */
void markers_draw_under(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

/* The agents that a `mark` formula picks out, so as to stand out even without colour. */
void markers_draw_marked(Canvas *canvas, const Camera *camera, const Flock *flock);

/* Signs go over it: the waypoints' numbers, and the goal's name. */
void markers_draw_signs(Canvas *canvas, const Camera *camera, const Game *game,
                        const FieldStyle *style);

void markers_draw_hunters(Canvas *canvas, const Camera *camera, const Game *game,
                          const FieldStyle *style);

#endif
