#ifndef DROVER_UI_ORDER_PLOT_H
#define DROVER_UI_ORDER_PLOT_H

#include "drover/canvas/canvas.h"
#include "monitor.h"

/* The history of polarization and rotation, in a frame. */
void order_plot_draw(Canvas *canvas, Box frame, const Monitor *monitor);

#endif
