/* A flock in three dimensions, seen from the ground. */
#ifndef DROVER_UI_SKY_PICTURE_H
#define DROVER_UI_SKY_PICTURE_H

#include "bird_layer.h"
#include "ui/picture/picture.h"

typedef struct {
    SkyCamera camera;
    Camera close_up; /* the inspector's: over the plane of the picture, in metres */
    BirdLayer birds;
} SkyPicture;

extern const PictureKind SKY_PICTURE;

#endif
