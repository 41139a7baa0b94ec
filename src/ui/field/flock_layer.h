/* Chooses a glyph and an ink for each cell that has agents in it. */
#ifndef DROVER_UI_FLOCK_LAYER_H
#define DROVER_UI_FLOCK_LAYER_H

#include "camera.h"
#include "drover/scene/scene.h"

enum { REMEMBERED_AGENTS = 4096 };

typedef struct {
    Palette palette;
    int kinds; /* of agent, for PALETTE_FLOCK */
    bool dots;
    bool dimmed; /* behind the inspector */
} LayerStyle;

/* What a cell or an agent showed last, which it keeps until it has good reason to change. */
typedef struct {
    bool known, crowded, frightened;
    uint8_t octant, heat;
} Shown;

typedef struct Bin Bin;

/* All zeros is empty. */
typedef struct {
    Box box;
    Bin *bins; /* row by row over the box, as is the next */
    Shown *by_cell;
    size_t capacity;
    Shown by_agent[REMEMBERED_AGENTS]; /* by id, shared beyond that */
    float full_tone;                   /* agents in a cell that is drawn solid */
    bool shading;                      /* by density, as there are too many agents for arrows */
} FlockLayer;

/* Sums the agents by cell. One in a cell where `solids` has a wall counts in the next cell on its
 * own side, so that no sheep hides. False if there is no memory. */
bool flock_layer_update(FlockLayer *layer, const Canvas *solids, const Camera *camera,
                        const Flock *flock);
void flock_layer_draw(const FlockLayer *layer, Canvas *canvas, LayerStyle style);
void flock_layer_forget(FlockLayer *layer);
void flock_layer_free(FlockLayer *layer);

/* The colour of an agent, or of its flock. */
Ink identity_ink(Palette palette, uint32_t id, int kinds);

#endif
