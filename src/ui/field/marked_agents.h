/* The agents that a scene's `mark` formula picks out. */
#ifndef UI_FIELD_MARKED_AGENTS_H
#define UI_FIELD_MARKED_AGENTS_H

#include "camera.h"

/* Over the flock: white on red if it is painted, and otherwise in reverse video, so that they stand
 * out with any glyphs and without colour. */
void marked_agents_draw(Canvas *canvas, const Camera *camera, const Flock *flock, bool painted);

#endif
