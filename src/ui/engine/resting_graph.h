/* Resting temperature against fuel, stable and unstable, with the present state on it. */
#ifndef DROVER_UI_RESTING_GRAPH_H
#define DROVER_UI_RESTING_GRAPH_H

#include "colors.h"

enum { RESTING_COLUMNS_MAX = 256, RESTING_ROWS_MAX = 96 };

/* All zeros has yet to be laid out. */
typedef struct {
    Engine engine; /* as it was when measured */
    Box box, plot;
    uint8_t cells[RESTING_ROWS_MAX][RESTING_COLUMNS_MAX]; /* from the coldest row up */
} RestingGraph;

/* Measures it again if the engine's rates or the box's size have changed. */
void resting_graph_lay_out(RestingGraph *graph, Box box, const Engine *engine);
void resting_graph_draw(const RestingGraph *graph, Canvas *canvas, const Engine *engine,
                        Finish finish);

#endif
