/* The potential at the present fuel, and with a little less and more, scaled to fit one graph. */
#ifndef DROVER_UI_TERRAIN_H
#define DROVER_UI_TERRAIN_H

#include "drover/engine/potential.h"

typedef enum { CURVE_LESS, CURVE_MORE, CURVE_NOW, CURVES } TerrainCurve;

enum { TERRAIN_SAMPLES = 301 };

/* All zeros has yet to be measured. */
typedef struct {
    Engine engine; /* as it was when measured */
    double heights[CURVES][TERRAIN_SAMPLES];
    Balance balances[BALANCES_MAX];
    int balance_count;
} Terrain;

/* Measures it again if the engine's rates or fuel have changed. */
void terrain_update(Terrain *terrain, const Engine *engine);

/* From 0 to 1, at a share of the way from 0 degrees to the graph's top. */
double terrain_height(const Terrain *terrain, TerrainCurve curve, double share);

#endif
