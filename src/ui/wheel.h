/* A notch of a mouse wheel sends one report, but a short swipe on a touchpad sends a dozen. So
 * reports are let through no faster than a wheel is turned. */
#ifndef DROVER_UI_WHEEL_H
#define DROVER_UI_WHEEL_H

#include "drover/base/event.h"

/* All zeros is at rest. */
typedef struct {
    EventKind direction;
    double busy_until; /* when the steps let through so far would have been turned */
} Wheel;

/* False for a report of the wheel that is to be dropped, and true for every other event. */
bool wheel_admits(Wheel *wheel, const Event *event, double now);

#endif
