/* The inspector, for a bird: it and those round it, seen from the camera's side. */
#ifndef DROVER_UI_CLOSE_UP_H
#define DROVER_UI_CLOSE_UP_H

#include "sky_camera.h"
#include "ui/field/inspector.h"

/* All zeros is closed. */
typedef struct {
    Inspector inspector;
    Camera camera; /* over the plane of the picture, in metres */
} CloseUp;

/* Opens on the bird that appears nearest to a place in the picture. False if there is none. */
bool close_up_pick(CloseUp *close_up, const Game *game, const SkyCamera *camera, Vec2 at);
void close_up_lay_out(CloseUp *close_up, const Game *game, const SkyCamera *camera, bool paused);
void close_up_draw(const CloseUp *close_up, Canvas *canvas, const Flock *flock,
                   const SkyCamera *camera);

#endif
