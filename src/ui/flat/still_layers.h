/* The layers of the field that change only with the view or an edit. They are kept between frames.
 */
#ifndef DROVER_UI_STILL_LAYERS_H
#define DROVER_UI_STILL_LAYERS_H

#include "solids.h"

/* All zeros is empty. */
typedef struct {
    Canvas ground; /* below the agents */
    Solids solids; /* above them */

    /* What they were drawn for. */
    Box box; /* the camera's frame and any border round it */
    Camera camera;
    FieldStyle style;
    uint64_t reshapings;
} StillLayers;

/* Draws them again if need be. On failure they are empty. */
bool still_layers_update(StillLayers *layers, Box box, const Camera *camera, const Flock *flock,
                         const FieldStyle *style, bool unicode, Error *error);

void still_layers_copy_ground(const StillLayers *layers, Canvas *canvas);

/* Leaves them empty, as they must be for a new flock. */
void still_layers_free(StillLayers *layers);

#endif
