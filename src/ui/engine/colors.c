#include "colors.h"

_Static_assert((int)PAINT_END <= (int)ROLE_COUNT, "a theme has room for the engine's roles");

/* The standard colours are too far apart to shade with, so a ramp has only one of them. */
typedef struct {
    uint8_t standard;
    uint32_t top, foot;
} Ramp;

static const struct {
    Ramp sky, ground;
    Color line, band;
} zone_colors[ZONES] = {
    [ZONE_COLD] = {{17, 0x101c3c, 0x24426f},
                   {67, 0x7fb0dc, 0x3b6598},
                   {195, 0xe2f3ff},
                   {32, 0x3c84cf}},
    [ZONE_SAFE] = {{235, 0x11171e, 0x22343d},
                   {65, 0x5c9a4c, 0x2f5c33},
                   {193, 0xd3f2a2},
                   {71, 0x4ba350}},
    [ZONE_DAMAGE] = {{52, 0x2a0f14, 0x551c1b},
                     {131, 0xd2552b, 0x84261c},
                     {222, 0xffd08a},
                     {160, 0xd8352a}},
};

static const struct {
    Color color;
    Ink plain;
} paints[] = {
    {{220, 0xffdf4a}, INK_STRONG},  /* the ball */
    {{136, 0xa8922f}, INK_STRONG},  /* its edge */
    {{117, 0x8fd8ff}, INK_COLD},    /* less fuel */
    {{231, 0xfff0dc}, INK_WARNING}, /* more fuel */
    {{179, 0xd6a850}, INK_PLAIN},   /* the rim */
    {{136, 0x94702f}, INK_PLAIN},   /* its shadow */
    {{255, 0xf3ebd4}, INK_PLAIN},   /* the face */
    {{234, 0x24201c}, INK_STRONG},  /* the needle */
    {{234, 0x24201c}, INK_PLAIN},   /* the figures */
    {{234, 0x24201c}, INK_CHOSEN},  /* the ball's mark */
    {{231, 0xffffff}, INK_DANGER},  /* the alarm */
    {{103, 0x7f7cb8}, INK_PLAIN},   /* the sky over the track */
    {{139, 0x9d88ba}, INK_PLAIN},   {{175, 0xc495b4}, INK_PLAIN}, {{181, 0xe6a3a4}, INK_PLAIN},
    {{217, 0xf8b595}, INK_PLAIN},   {{223, 0xfdca90}, INK_PLAIN}, {{223, 0xffdc98}, INK_PLAIN},
    {{230, 0xfffadc}, INK_PLAIN},   /* the sun */
    {{138, 0xc08f9c}, INK_PLAIN},   /* far hills */
    {{60, 0x5a4668}, INK_FAINT},    /* telegraph poles */
    {{234, 0x1d1a24}, INK_WALL},    /* the rail, in line art */
    {{95, 0x70565a}, INK_PLAIN},    /* ballast */
    {{238, 0x44503c}, INK_PLAIN},   /* the bank */
    {{234, 0x1d1a24}, INK_STRONG},  /* iron */
    {{35, 0x35a56c}, INK_GOOD},     /* the train's paint, in the light */
    {{29, 0x17714d}, INK_GOOD},     /* its paint */
    {{23, 0x0f4d3a}, INK_GOOD},     /* and in shadow */
    {{223, 0xffd9a0}, INK_PLAIN},   /* wheels */
    {{160, 0xc92f2b}, INK_DANGER},  /* red parts, and a boiler that is too hot */
    {{94, 0x8a4520}, INK_WARNING},  /* rust */
    {{220, 0xffc845}, INK_WARNING}, /* fire */
    {{231, 0xffffff}, INK_PLAIN},   /* steam */
    {{189, 0xd9d0ea}, INK_FAINT},   /* as it thins */
    {{233, 0x15121a}, INK_DANGER},  /* soot */
    {{215, 0xffb44d}, INK_WARNING}, /* the sign for more load */
    {{117, 0x8fd8ff}, INK_KEY},     /* and for less */
};
_Static_assert(LENGTH(paints) == PAINT_END - PAINT_BALL, "every paint has a colour");

Zone zone_of(const EngineRules *rules, double temperature) {
    if (temperature > rules->damage_threshold) return ZONE_DAMAGE;
    return temperature < rules->ignition_threshold ? ZONE_COLD : ZONE_SAFE;
}

Ink zone_fill_ink(Zone zone) {
    return zone == ZONE_COLD ? INK_COLD : zone == ZONE_SAFE ? INK_PENNED : INK_HUE;
}

Ink zone_role(Zone zone, ZoneLayer layer) {
    return (Ink)(ROLE_OWN + zone * LAYERS + layer);
}

Ink zone_paper(Zone zone, ZoneLayer layer, Box box, int row, Finish finish) {
    const int shade = finish.slow_link ? SHADES / 2 : (row - box.top) * SHADES / box.height;
    return zone_role(zone, (ZoneLayer)((int)layer + clamp_int(shade, 0, SHADES - 1)));
}

static void fill_ramp(Color *shades, Ramp ramp) {
    for (int i = 0; i < SHADES; i++)
        shades[i] = (Color){ramp.standard, rgb_blend(ramp.top, ramp.foot, (float)i / (SHADES - 1))};
}

static void fill_edge(Color *shades, Color sky, Color ground) {
    for (int i = 0; i < EDGE_SHADES; i++)
        shades[i] = (Color){i < EDGE_SHADES / 2 ? sky.standard : ground.standard,
                            rgb_blend(sky.fine, ground.fine, (float)(i + 1) / (EDGE_SHADES + 1))};
}

static unsigned dimmed_grey(uint32_t rgb) {
    return (3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff)) / 14;
}

static Color ashen(Color color) {
    enum { FIRST_GREY = 232, GREY_STEP = 10 };
    const unsigned standard = dimmed_grey(color_rgb((Color){color.standard, 0}));
    return (Color){(uint8_t)(FIRST_GREY + standard / GREY_STEP),
                   rgb_blend(0x010101 * dimmed_grey(color.fine), color.fine, 0.12f)};
}

void colors_fill(Theme *theme, bool wrecked) {
    for (Zone zone = 0; zone < ZONES; zone++) {
        Color *layers = &theme->colors[zone_role(zone, 0)];
        fill_ramp(layers + LAYER_SKY, zone_colors[zone].sky);
        fill_ramp(layers + LAYER_GROUND, zone_colors[zone].ground);
        fill_edge(layers + LAYER_EDGE, layers[LAYER_SKY + SHADES / 2],
                  layers[LAYER_GROUND + SHADES / 2]);
        layers[LAYER_LINE] = zone_colors[zone].line;
        layers[LAYER_BAND] = zone_colors[zone].band;
        theme->plain[zone_role(zone, LAYER_BAND)] =
            (uint8_t)(wrecked ? INK_FAINT : zone_fill_ink(zone));
    }
    for (int i = 0; i < LENGTH(paints); i++) {
        theme->colors[PAINT_BALL + i] = paints[i].color;
        theme->plain[PAINT_BALL + i] = (uint8_t)paints[i].plain;
    }
    for (int role = ROLE_OWN; wrecked && role < PAINT_END; role++)
        theme->colors[role] = ashen(theme->colors[role]);
}
