/* What stands on the field: the fence, walls, the pen, and posts and trees. */
#ifndef DROVER_UI_SOLIDS_H
#define DROVER_UI_SOLIDS_H

#include "camera.h"
#include "colors.h"

/* Draws them on a blank canvas of their own, so that the agents can be kept off them. */
void solids_draw(Canvas *layer, const Camera *camera, const Shapes *shapes,
                 const FieldStyle *style);

static inline bool solids_cover(const Canvas *layer, Spot spot) {
    return canvas_get(layer, spot.column, spot.row).urgency == URGENCY_NORMAL;
}

void solids_lay_over(const Canvas *layer, Canvas *canvas);

/* Paints what they put on the ground: shadows, the pen's floor and the way in. */
void solids_paint_ground(Canvas *canvas, const Camera *camera, const Shapes *shapes);

/* The cells of the pen, with its rails. */
Box solids_pen_box(const Camera *camera, const Pen *pen);

#endif
