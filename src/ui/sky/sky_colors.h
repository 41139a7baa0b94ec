/* The colours of the sky at each time of day. It is painted in bands, from the top down to the
 * sunset, and each band has darker shades for where birds hide it. */
#ifndef DROVER_UI_SKY_COLORS_H
#define DROVER_UI_SKY_COLORS_H

#include "drover/canvas/ink.h"
#include "drover/flock/evening.h"

enum {
    SKY_BANDS = 38,
    SKY_SHADES = 8, /* besides the clear sky. Two bands share each, to fit the theme. */

    SKY_BIRD = ROLE_OWN,
    SKY_FALCON,
    SKY_WILD_FALCON,
    SKY_STAR,
    SKY_SUN,
    SKY_MOON,
    SKY_HILLS,
    SKY_TREES,
    SKY_REEDS,
    SKY_CLEAR,
    SKY_SHADED = SKY_CLEAR + SKY_BANDS,
    SKY_ROLES_END = SKY_SHADED + SKY_BANDS / 2 * SKY_SHADES
};

/* A clear band in that shade, from 0 to SKY_SHADES. Any other paper stays as it is. */
Ink sky_shaded(Ink paper, int shade);

/* How much the moon and the stars shine, from 0 to 1. */
float sky_moonlight(float time);

void sky_fill_theme(Theme *theme, float time);

#endif
