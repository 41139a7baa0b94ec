/* Engine 5 as a locomotive, on a track whose slope is the load. */
#ifndef DROVER_UI_TRACK_H
#define DROVER_UI_TRACK_H

#include "colors.h"

enum { TRACK_COLUMNS_MAX = 220 };

void track_draw(Canvas *canvas, Box box, const Engine *engine, Finish finish);

#endif
