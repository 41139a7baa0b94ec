#ifndef DROVER_UI_POTENTIAL_GRAPH_H
#define DROVER_UI_POTENTIAL_GRAPH_H

#include "drover/canvas/canvas.h"
#include "drover/engine/engine.h"

enum { GRAPH_ROWS_BESIDE_CURVE = 3 }; /* the legend, the axis and its labels */

/* The landscape with the ball on it, in ASCII unless `braille`. */
void potential_graph_draw(Canvas *canvas, Box box, const Engine *engine, bool braille);

/* Cold, safe or damaging. */
Ink temperature_ink(const Engine *engine, double temperature);

#endif
