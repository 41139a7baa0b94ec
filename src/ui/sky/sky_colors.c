#include "sky_colors.h"

_Static_assert((int)SKY_ROLES_END <= (int)ROLE_COUNT, "the sky fits in a theme");

#define BIRD_RGB 0x0d0812u
#define SHADOW_RGB 0x1c1026u
#define DARKEST 0.88f

enum { STOPS = 8, ZONES = 6 };

/* The colours at one time of day. The sky's run from its top to the horizon. */
typedef struct {
    float time;
    uint32_t fine[STOPS]; /* evenly spaced */
    uint8_t standard[ZONES];
    Color sun, hills;
} Light;

// clang-format off
static const Light LIGHTS[] = {
    {0,   {0x4e5698, 0x7370b0, 0x9a82b8, 0xc290b0, 0xe49c9c, 0xf6b088, 0xfdcd8c, 0xffe6a8},
          {103, 139, 181, 217, 216, 222}, {230, 0xfffbe0}, {96, 0x7d5273}},
    {130, {0x434a8e, 0x6660a6, 0x9272b0, 0xc47ea4, 0xec8c88, 0xfba070, 0xffb868, 0xffd484},
          {103, 139, 175, 217, 216, 221}, {229, 0xfff0b0}, {96, 0x6e4268}},
    {225, {0x353c80, 0x545098, 0x8060a4, 0xb66a9a, 0xe47480, 0xf88462, 0xff9c54, 0xffb864},
          {60, 103, 139, 175, 210, 215}, {229, 0xffdc88}, {239, 0x58325a}},
    {282, {0x262f6c, 0x3a4284, 0x585298, 0x8060a0, 0xb06c98, 0xdc7c84, 0xf49468, 0xfcb46c},
          {60, 96, 96, 132, 174, 216}, {209, 0xff9058}, {238, 0x3c2848}},
    {296, {0x141c48, 0x1e295e, 0x2c3874, 0x404686, 0x5c5290, 0x7e5e92, 0xa46c8c, 0xc88080},
          {17, 17, 53, 53, 96, 132}, {209, 0xff9058}, {236, 0x241c3a}},
    {305, {0x080d26, 0x0b1332, 0x101b40, 0x15244e, 0x1c2f5e, 0x253c6e, 0x304a7e, 0x3e5a8c},
          {17, 17, 17, 17, 18, 60}, {209, 0xff9058}, {235, 0x141a34}},
    {320, {0x080d26, 0x0b1332, 0x101b40, 0x15244e, 0x1c2f5e, 0x28426f, 0x385682, 0x4c6c92},
          {17, 17, 17, 17, 18, 60}, {209, 0xff9058}, {235, 0x141a34}},
    {327, {0x101e44, 0x182c58, 0x243c6c, 0x34507e, 0x4c6890, 0x6c7c9c, 0x9490a0, 0xb8a09c},
          {17, 17, 17, 18, 61, 139}, {209, 0xff9058}, {236, 0x262c4c}},
    {332, {0x1e3468, 0x2c4a82, 0x40649a, 0x5e82ac, 0x88a0b8, 0xb8b4b4, 0xe8bca0, 0xfcc890},
          {61, 61, 103, 146, 181, 223}, {216, 0xffb070}, {60, 0x3a4064}},
    {346, {0x4468a8, 0x5c84bc, 0x7ea0cc, 0xa6b8d4, 0xd0c8cc, 0xf0d0b8, 0xfedca8, 0xffecb8},
          {67, 110, 146, 224, 223, 222}, {230, 0xfffbe0}, {60, 0x6c648c}}};
// clang-format on

/* The first band below each zone of standard colour. */
static const int ZONE_ENDS[ZONES] = {6, 14, 20, 26, 32, SKY_BANDS};

/* The nearest standard colours to a darkened sky are greens and greys, so each clear colour has a
 * ramp of its own, which keeps its hue until it is dark. */
static const uint8_t RAMPS[][SKY_SHADES + 1] = {
    {103, 103, 103, 60, 60, 60, 238, 236, 234},  {139, 139, 139, 96, 96, 96, 238, 236, 234},
    {181, 181, 138, 138, 95, 95, 238, 236, 234}, {217, 217, 181, 138, 95, 95, 238, 236, 234},
    {216, 216, 174, 138, 95, 95, 238, 236, 234}, {222, 222, 216, 138, 95, 95, 238, 236, 234},
    {175, 175, 175, 132, 96, 96, 238, 236, 234}, {210, 210, 174, 131, 95, 95, 238, 236, 234},
    {221, 221, 179, 137, 95, 95, 238, 236, 234}, {215, 215, 173, 131, 95, 95, 238, 236, 234},
    {174, 174, 174, 131, 95, 95, 237, 235, 234}, {132, 132, 132, 96, 96, 238, 236, 235, 234},
    {96, 96, 96, 96, 238, 237, 236, 235, 234},   {60, 60, 60, 60, 238, 237, 236, 235, 234},
    {67, 67, 67, 60, 60, 60, 238, 236, 234},     {110, 110, 110, 67, 60, 60, 238, 236, 234},
    {146, 146, 146, 103, 60, 60, 238, 236, 234}, {224, 224, 181, 138, 95, 95, 238, 236, 234},
    {223, 223, 180, 138, 95, 95, 238, 236, 234}, {18, 18, 18, 17, 17, 17, 234, 233, 233},
    {61, 61, 61, 60, 60, 238, 236, 235, 234},    {53, 53, 53, 53, 53, 235, 234, 233, 233},
    {17, 17, 17, 17, 17, 234, 234, 233, 233}};

Ink sky_shaded(Ink paper, int shade) {
    const int band = (int)paper - SKY_CLEAR;
    if (shade == 0 || band < 0 || band >= SKY_BANDS) return paper;
    return (Ink)(SKY_SHADED + band / 2 * SKY_SHADES + shade - 1);
}

float sky_moonlight(float time) {
    return time_share(time, TIME_NIGHT, TIME_NIGHT + 5) -
           time_share(time, TIME_DAWN - 5, TIME_DAWN);
}

/* A time of day, as a share of the way from one light to the next. */
typedef struct {
    const Light *from, *to;
    float share;
} Moment;

static Moment moment_at(float time) {
    int next = 1;
    while (next < LENGTH(LIGHTS) && time >= LIGHTS[next].time) next++;
    const float end = next < LENGTH(LIGHTS) ? LIGHTS[next].time : TIME_DAY;
    return (Moment){&LIGHTS[next - 1], &LIGHTS[next % LENGTH(LIGHTS)],
                    time_share(time, LIGHTS[next - 1].time, end)};
}

static Color color_between(Color from, Color to, float share) {
    return (Color){share < 0.5f ? from.standard : to.standard,
                   rgb_blend(from.fine, to.fine, share)};
}

static uint32_t fine_at(const Light *light, float band) {
    const float along = band / (SKY_BANDS - 1) * (STOPS - 1);
    const int stop = min_int((int)along, STOPS - 2);
    return rgb_blend(light->fine[stop], light->fine[stop + 1], along - (float)stop);
}

/* Standard colours cannot blend, so they change a band at a time: dusk comes down from the top, and
 * dawn up from the horizon. */
static uint8_t standard_at(Moment moment, int band, int shade) {
    const int turn = moment.from->time < TIME_NIGHT ? band / 2 : (SKY_BANDS - 1 - band) / 2;
    const Light *light = moment.share * SKY_BANDS > (float)(2 * turn + 1) ? moment.to : moment.from;
    int zone = 0, ramp = 0;
    while (band >= ZONE_ENDS[zone]) zone++;
    while (ramp < LENGTH(RAMPS) - 1 && RAMPS[ramp][0] != light->standard[zone]) ramp++;
    return RAMPS[ramp][shade];
}

static Color sky_color(Moment moment, float band, int shade) {
    const uint32_t clear =
        rgb_blend(fine_at(moment.from, band), fine_at(moment.to, band), moment.share);
    const float depth = (float)shade / SKY_SHADES;
    return (Color){standard_at(moment, (int)band, shade),
                   rgb_blend(clear, SHADOW_RGB, DARKEST * depth * (0.7f + 0.3f * depth))};
}

void sky_fill_theme(Theme *theme, float time) {
    const Moment moment = moment_at(time);
    Color *colors = theme->colors;
    for (int band = 0; band < SKY_BANDS; band++)
        colors[SKY_CLEAR + band] = sky_color(moment, (float)band, 0);
    for (int band = 0; band < SKY_BANDS; band += 2)
        for (int shade = 1; shade <= SKY_SHADES; shade++)
            colors[sky_shaded((Ink)(SKY_CLEAR + band), shade)] =
                sky_color(moment, (float)band + 0.5f, shade);
    colors[SKY_BIRD] = (Color){16, BIRD_RGB};
    colors[SKY_FALCON] = colors[SKY_WILD_FALCON] = (Color){231, 0xfffaf0};
    colors[SKY_STAR] = (Color){189, 0xc4c4ec};
    colors[SKY_SUN] = color_between(moment.from->sun, moment.to->sun, moment.share);
    colors[SKY_MOON] = color_between((Color){103, colors[SKY_CLEAR + SKY_BANDS / 2].fine},
                                     (Color){230, 0xf6f2dc}, sky_moonlight(time));
    colors[SKY_HILLS] = color_between(moment.from->hills, moment.to->hills, moment.share);
    colors[SKY_TREES] = (Color){234, 0x191b21};
    colors[SKY_REEDS] = (Color){232, 0x0b0a12};
    theme->plain[SKY_FALCON] = INK_DOG;
    theme->plain[SKY_WILD_FALCON] = INK_FRIGHTENED;
    theme->plain[SKY_SUN] = INK_WARNING;
    theme->plain[SKY_MOON] = INK_STRONG;
    theme->plain[SKY_REEDS] = INK_WALL;
}
