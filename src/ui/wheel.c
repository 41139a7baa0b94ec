#include "wheel.h"

#define STEP_SECONDS 0.06
#define STEPS_AHEAD 1.5 /* so two notches count even if the link delivers them together */

bool wheel_admits(Wheel *wheel, const Event *event, double now) {
    if (event->kind != EVENT_WHEEL_UP && event->kind != EVENT_WHEEL_DOWN) return true;
    if (event->kind != wheel->direction || wheel->busy_until < now)
        *wheel = (Wheel){event->kind, now};
    if (wheel->busy_until > now + STEPS_AHEAD * STEP_SECONDS) return false;
    wheel->busy_until += STEP_SECONDS;
    return true;
}
