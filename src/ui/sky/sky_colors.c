#include "sky_colors.h"

_Static_assert((int)SKY_ROLES_END <= (int)ROLE_COUNT, "the sky fits in a theme");

#define BIRD_RGB 0x0d0812u
#define SHADOW_RGB 0x1c1026u
#define DARKEST 0.88f

/* Evenly spaced, from the top of the sky to the horizon. */
static const uint32_t FINE_SKY[] = {0x4e5698, 0x7370b0, 0x9a82b8, 0xc290b0,
                                    0xe49c9c, 0xf6b088, 0xfdcd8c, 0xffe6a8};

/* The nearest standard colours to a darkened sky are greens and greys, so each band has a ramp of
 * its own, which keeps its hue until it is dark. */
static const struct {
    int until; /* the first band that it does not cover, which is even */
    uint8_t shades[SKY_SHADES + 1];
} STANDARD_SKY[] = {
    {6, {103, 103, 103, 60, 60, 60, 239, 237, 235}},
    {14, {139, 139, 139, 96, 96, 96, 239, 237, 235}},
    {20, {181, 181, 138, 138, 95, 95, 239, 237, 235}},
    {26, {217, 217, 181, 138, 95, 95, 239, 237, 235}},
    {32, {216, 216, 174, 138, 95, 95, 239, 237, 235}},
    {SKY_BANDS, {222, 222, 216, 138, 95, 95, 239, 237, 235}},
};

Ink sky_shaded(Ink paper, int shade) {
    const int band = (int)paper - SKY_CLEAR;
    if (shade == 0 || band < 0 || band >= SKY_BANDS) return paper;
    return (Ink)(SKY_SHADED + band / 2 * SKY_SHADES + shade - 1);
}

static Color sky_color(float band, int shade) {
    const float along = band / (SKY_BANDS - 1) * (LENGTH(FINE_SKY) - 1);
    const int stop = min_int((int)along, LENGTH(FINE_SKY) - 2);
    const uint32_t clear = rgb_blend(FINE_SKY[stop], FINE_SKY[stop + 1], along - (float)stop);
    const float depth = (float)shade / SKY_SHADES;
    int ramp = 0;
    while (band >= (float)STANDARD_SKY[ramp].until) ramp++;
    return (Color){STANDARD_SKY[ramp].shades[shade],
                   rgb_blend(clear, SHADOW_RGB, DARKEST * depth * (0.7f + 0.3f * depth))};
}

void sky_fill_theme(Theme *theme) {
    Color *colors = theme->colors;
    colors[SKY_BIRD] = (Color){16, BIRD_RGB};
    theme->plain[SKY_FALCON] = INK_DOG;
    theme->plain[SKY_WILD_FALCON] = INK_FRIGHTENED;
    colors[SKY_FALCON] = colors[SKY_WILD_FALCON] = (Color){231, 0xfffaf0};
    colors[SKY_STAR] = (Color){189, 0xc4c4ec};
    colors[SKY_SUN] = (Color){230, 0xfffbe0};
    colors[SKY_HILLS] = (Color){96, 0x7d5273};
    colors[SKY_TREES] = (Color){234, 0x191b21};
    for (int band = 0; band < SKY_BANDS; band++)
        colors[SKY_CLEAR + band] = sky_color((float)band, 0);
    for (int band = 0; band < SKY_BANDS; band += 2)
        for (int shade = 1; shade <= SKY_SHADES; shade++)
            colors[sky_shaded((Ink)(SKY_CLEAR + band), shade)] =
                sky_color((float)band + 0.5f, shade);
}
