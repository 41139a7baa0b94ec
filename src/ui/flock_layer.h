/* Chooses a glyph and an ink for each cell that has agents in it. */
#ifndef DROVER_UI_FLOCK_LAYER_H
#define DROVER_UI_FLOCK_LAYER_H

#include "drover/scene/scene.h"
#include "tally.h"

enum { REMEMBERED_AGENTS = 4096 };

typedef struct {
    Palette palette;
    bool dots;
    bool dimmed; /* behind the inspector */
} LayerStyle;

/* What a cell or an agent showed last, which it keeps until it has good reason to change. */
typedef struct {
    bool known, crowded, frightened;
    uint8_t octant, heat;
} Shown;

/* All zeros is ready to draw. */
typedef struct {
    Tally tally;
    Shown *by_cell;
    int capacity;
    Shown by_agent[REMEMBERED_AGENTS]; /* by id, shared beyond that */
    float full_tone;                   /* agents in a cell that is drawn solid */
    bool shading;                      /* by density, as there are too many agents for arrows */
} FlockLayer;

/* Leaves alone the cells that hold a wall. False if there is no memory. */
bool flock_layer_draw(FlockLayer *layer, Canvas *canvas, const View *view, const Flock *flock,
                      LayerStyle look);
void flock_layer_forget(FlockLayer *layer);
void flock_layer_free(FlockLayer *layer);

/* The colour of an agent, or of its flock. */
Ink identity_ink(Palette palette, uint32_t id, int kinds);

#endif
