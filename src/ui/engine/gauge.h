/* The temperature as a round dial, as a bar where there is no room for that, and over time. */
#ifndef DROVER_UI_GAUGE_H
#define DROVER_UI_GAUGE_H

#include "colors.h"
#include "drover/canvas/widgets.h"
#include "drover/game/monitor.h"

Label gauge_reading(const Engine *engine, Finish finish); /* " 9.37°" */

/* The box is twice as wide as it is high. */
void gauge_draw_dial(Canvas *canvas, Box box, const Engine *engine, Finish finish);
void gauge_draw_bar(Canvas *canvas, Box row, const Engine *engine);

/* The last row of the box is for its label. */
void gauge_draw_history(Canvas *canvas, Box box, const History *history, const Engine *engine);

#endif
