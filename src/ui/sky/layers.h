/* The layers that sky_picture.c puts together. Each is in the file of its name. */
#ifndef DROVER_UI_SKY_LAYERS_H
#define DROVER_UI_SKY_LAYERS_H

#include "drover/flock/flock.h"
#include "drover/ui/settings.h"
#include "sky_camera.h"

/* What is behind and below the flock: the sky, the sun or the moon, hills and a line of trees. As
 * the camera tilts down the hills rise, and a lake with reeds comes into view. It is drawn once and
 * kept until its outlook changes, which is seldom, since a moving background costs bytes. */

typedef struct {
    int width, height;
    float bearing, lowered; /* the camera's */
    float time;             /* of day */
    bool passes;            /* whether the sun moves */
    bool painted;           /* otherwise there are only outlines */
    GlyphSet glyphs;
} Outlook;

/* All zeros is empty. */
typedef struct {
    Outlook outlook;
    Canvas canvas;
} Landscape;

/* How many rows the land may take of so many. */
float landscape_rows(int rows, float lowered);

bool landscape_update(Landscape *landscape, Outlook outlook, Error *error);

/* The flock, reduced to cells. A cell's tone is how much of the sky its birds hide: more where they
 * are many or near, and where they show their wings, so a turn runs through the flock as a dark
 * wave. Tone decides the shade behind a cell and how many of its birds are drawn as dots. */

typedef struct BirdCell BirdCell;

/* All zeros is empty. */
typedef struct {
    Box box;
    BirdCell *cells;
    float usual_cover; /* round the average bird, for each square metre: the exposure */
    uint64_t step;     /* of the flock, at the last update */
} BirdLayer;

typedef struct {
    GlyphSet glyphs;
    Detail detail;
    bool painted;
} BirdStyle;

/* False for want of memory. */
bool bird_layer_update(BirdLayer *layer, const SkyCamera *camera, const Flock *flock);
void bird_layer_draw(const BirdLayer *layer, Canvas *canvas, BirdStyle style);
void bird_layer_free(BirdLayer *layer);

#endif
