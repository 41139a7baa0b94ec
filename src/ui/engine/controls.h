/* The engine's fuel slider and buttons: on its own screen, or in one row under the field. */
#ifndef DROVER_UI_CONTROLS_H
#define DROVER_UI_CONTROLS_H

#include "ui/view.h"

void controls_draw(const Engine *engine, Frame *frame, Box row);
void controls_point(void *self, Context *context, const Event *event, const Hotspot *hotspot);

/* Handlers of keys. The argument of the first two is a number of steps. */
void controls_fuel_finely(KeyPress press);
void controls_fuel_coarsely(KeyPress press);
void controls_ignite(KeyPress press);

/* Igniting a lit engine harms it, so the key bar offers that only while the fire is out. */
bool controls_offer_ignition(const Context *context);

// clang-format off
#define IGNITION_KEYS \
    {{'i'}, controls_ignite, .when = controls_offer_ignition, .help = {"i", "ignite, if the fire is out"}, .bar = {"i", "ignite", 18, 18}}, \
    {{'i'}, controls_ignite, .help = {"i", "ignite, if the fire is out"}}
// clang-format on

#endif
