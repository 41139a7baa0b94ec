/* What is behind and below the flock: the sky, the setting sun, hills and a line of trees. It moves
 * only when the player walks round, since a moving background costs bytes. */
#ifndef DROVER_UI_LANDSCAPE_H
#define DROVER_UI_LANDSCAPE_H

#include "drover/canvas/canvas.h"

/* How many rows the land may take of so many. */
float landscape_rows(int rows);

/* Unpainted, it is only the outline of the land. `bearing` is the camera's. */
void landscape_draw(Canvas *canvas, Box box, float bearing, bool painted);

#endif
