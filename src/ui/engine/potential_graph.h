/* The potential as a landscape, with the temperature as a ball on it. */
#ifndef DROVER_UI_POTENTIAL_GRAPH_H
#define DROVER_UI_POTENTIAL_GRAPH_H

#include "colors.h"
#include "terrain.h"

void potential_graph_draw(Canvas *canvas, Box box, const Terrain *terrain, const Engine *engine,
                          Finish finish);
void potential_graph_draw_legend(Canvas *canvas, Box row);

#endif
