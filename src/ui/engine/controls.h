/* The engine's readout, warnings, fuel slider and buttons: in full, or in one row on the field. */
#ifndef DROVER_UI_CONTROLS_H
#define DROVER_UI_CONTROLS_H

#include "ui/view.h"

enum { CONTROL_ROWS = 2 };

void controls_draw(const Engine *engine, Frame *frame, Box rows);
void controls_point(void *self, Context *context, const Event *event, const Hotspot *hotspot);

/* Handlers of keys. The argument of the first two is a number of steps. */
void controls_fuel_finely(KeyPress press);
void controls_fuel_coarsely(KeyPress press);
void controls_ignite(KeyPress press);

#endif
