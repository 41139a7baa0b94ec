/* Chooses a glyph and colours for each cell that has agents in it. */
#ifndef DROVER_UI_FLOCK_LAYER_H
#define DROVER_UI_FLOCK_LAYER_H

#include "colors.h"
#include "tally.h"

/* How many cells of the view there are to each agent. */
int flock_layer_cells_each(const Camera *camera, const Flock *flock);

/* How long an agent with a body would be drawn, in columns. */
float flock_layer_body_length(const Camera *camera, const Flock *flock);

void flock_layer_draw(const Tally *tally, Canvas *canvas, const FieldStyle *style);

/* Draws again those that had no cell clear of the solids, once the solids are drawn. */
void flock_layer_draw_hemmed_in(const Tally *tally, Canvas *canvas, const FieldStyle *style);

/* Whether the picture will use the tally's tones. */
bool flock_layer_wants_tones(const Tally *tally, const FieldStyle *style);

#endif
