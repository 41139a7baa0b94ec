/* The engine screen's zones of temperature, and its own roles in the painted theme. */
#ifndef DROVER_UI_ENGINE_COLORS_H
#define DROVER_UI_ENGINE_COLORS_H

#include "drover/canvas/canvas.h"
#include "drover/engine/engine.h"

#define STEADY_RATE 0.05 /* degrees a second */

typedef enum { ZONE_COLD, ZONE_SAFE, ZONE_DAMAGE, ZONES } Zone;

/* Each zone has a role for each of these; for the sky and the ground, several from the top. */
enum { SHADES = 12, EDGE_SHADES = 6, SKY_SHADES = 7 };
typedef enum {
    LAYER_SKY,
    LAYER_GROUND = LAYER_SKY + SHADES,
    LAYER_EDGE = LAYER_GROUND + SHADES, /* for a cell that is part ground, from the least up */
    LAYER_LINE = LAYER_EDGE + EDGE_SHADES,
    LAYER_BAND, /* on the gauge */
    LAYERS
} ZoneLayer;

typedef enum {
    PAINT_BALL = ROLE_OWN + ZONES * LAYERS,
    PAINT_BALL_EDGE,
    PAINT_LESS_FUEL,
    PAINT_MORE_FUEL,
    PAINT_RIM,
    PAINT_RIM_SHADOW,
    PAINT_FACE,
    PAINT_NEEDLE,
    PAINT_FIGURES,
    PAINT_BALL_MARK,
    PAINT_ALARM, /* a reading that is too hot */
    PAINT_SKY,   /* over the track: the first of SKY_SHADES, from the top down */
    PAINT_SUN = PAINT_SKY + SKY_SHADES,
    PAINT_FAR_HILL,
    PAINT_POLE,
    PAINT_RAIL,
    PAINT_BALLAST,
    PAINT_BANK,
    PAINT_IRON,
    PAINT_BODY_LIGHT,
    PAINT_BODY,
    PAINT_BODY_SHADOW,
    PAINT_WHEEL,
    PAINT_RED,
    PAINT_RUST,
    PAINT_FIRE,
    PAINT_STEAM,
    PAINT_THIN_STEAM,
    PAINT_SOOT,
    PAINT_SIGN_UP,
    PAINT_SIGN_DOWN,
    PAINT_END
} Paint;

/* How to draw this frame. */
typedef struct {
    bool painted;
    bool fine;      /* curves in braille and blocks, and not in ASCII */
    bool slow_link; /* the link is slow: no shading, and nothing moves that need not */
} Finish;

Zone zone_of(const EngineRules *rules, double temperature);
Ink zone_fill_ink(Zone zone); /* for an area, in the plain look */
Ink zone_role(Zone zone, ZoneLayer layer);

/* The paper of the sky or the ground in that row of the box. */
Ink zone_paper(Zone zone, ZoneLayer layer, Box box, int row, Finish finish);

/* A wrecked engine is painted in greys. */
void colors_fill(Theme *theme, bool wrecked);

#endif
