/* A flat field, seen from above. */
#ifndef DROVER_UI_FLAT_PICTURE_H
#define DROVER_UI_FLAT_PICTURE_H

#include "layers.h"
#include "ui/picture/picture.h"

/* The layers that change only with the view or an edit, and so are kept between frames. */
typedef struct {
    Canvas ground; /* below the agents */
    Solids solids; /* above them */

    /* What they were drawn for. */
    Box box;
    Camera camera;
    FieldStyle style;
    uint64_t reshapings;
} StillLayers;

typedef struct {
    Camera camera;
    Trails trails;
    Animals animals;
    float dog_lean; /* columns to the right that it has lately gone */
    bool dog_leftward;

    /* What is laid out for the next frame. */
    Box box; /* the camera's frame and any border round it */
    FieldStyle style;
    StillLayers still;
    Tally tally;
} FlatPicture;

extern const PictureKind FLAT_PICTURE;

#endif
