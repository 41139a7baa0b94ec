/* A flat field, seen from above. */
#ifndef DROVER_UI_FLAT_PICTURE_H
#define DROVER_UI_FLAT_PICTURE_H

#include "still_layers.h"
#include "tally.h"
#include "trails.h"
#include "ui/picture/picture.h"

typedef struct {
    Camera camera;
    Trails trails;

    /* What is laid out for the next frame. */
    Box box; /* the camera's frame and any border round it */
    FieldStyle style;
    StillLayers still;
    Tally tally;
} FlatPicture;

extern const PictureKind FLAT_PICTURE;

#endif
