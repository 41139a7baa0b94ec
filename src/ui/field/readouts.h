/* The figures that are shown about a field. */
#ifndef DROVER_UI_READOUTS_H
#define DROVER_UI_READOUTS_H

#include "ui/view.h"

/* The scene's name, and its measures or the state of its game. */
void readouts_add_status(const Context *context, Strip *strip, int width);

/* The history of polarization and rotation, in a frame. */
void readouts_draw_plot(Canvas *canvas, Box frame, const Monitor *monitor);

#endif
