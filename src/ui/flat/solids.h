/* What stands on the field: the fence, walls, the pen, and posts and trees. */
#ifndef DROVER_UI_SOLIDS_H
#define DROVER_UI_SOLIDS_H

#include "colors.h"
#include "ui/picture/camera.h"

/* They have a canvas of their own, so that the agents can be kept off them. All zeros is empty. */
typedef struct {
    Canvas canvas;
    bool *covered; /* for each of its cells, whether it is not blank */
} Solids;

/* Their canvas is given the size and the glyphs of `like`. */
bool solids_draw(Solids *solids, const Canvas *like, const Camera *camera, const Shapes *shapes,
                 const FieldStyle *style, Error *error);
void solids_free(Solids *solids);

static inline bool solids_cover(const Solids *solids, Spot spot) {
    const Canvas *layer = &solids->canvas;
    return box_contains((Box){0, 0, layer->width, layer->height}, spot.column, spot.row) &&
           solids->covered[spot.row * layer->width + spot.column];
}

void solids_lay_over(const Solids *solids, Canvas *canvas);

/* What they put on painted ground: shadows, the pen's floor and the way in. */
void solids_mark_ground(Canvas *canvas, const Camera *camera, const Shapes *shapes, bool painted);

void solids_name_gate(Canvas *canvas, const Camera *camera, const Pen *pen, Ink ink);

/* The cells of the pen, with its rails. */
Box solids_pen_box(const Camera *camera, const Pen *pen);

#endif
