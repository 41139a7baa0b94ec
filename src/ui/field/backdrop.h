/* What lies behind everything on the field: grass, water or sky, with its tufts, ripples or clouds.
 * Those are fixed to the field, so in open country they show how the camera moves. */
#ifndef DROVER_UI_BACKDROP_H
#define DROVER_UI_BACKDROP_H

#include "camera.h"
#include "colors.h"

/* All zeros is empty. It is drawn again only when the view changes. */
typedef struct {
    Canvas canvas;
    Box box;
    Camera camera;
    FieldStyle style;
} Backdrop;

/* `box` is the camera's frame and any border round it. */
bool backdrop_update(Backdrop *backdrop, Box box, const Camera *camera, const FieldStyle *style,
                     bool unicode, Error *error);
void backdrop_draw(const Backdrop *backdrop, Canvas *canvas);
void backdrop_free(Backdrop *backdrop);

/* Gives the ground within an ellipse another tone. The centre and radii are in cells. */
void backdrop_tone_disc(Canvas *canvas, Box clip, Vec2 center, Vec2 radii, int tone);

#endif
