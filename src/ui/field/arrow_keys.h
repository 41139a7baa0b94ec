/* Makes arrow keys feel like a game's, although a terminal reports no key going up, repeats only
 * the last key held, and waits about half a second before it does. Times are in seconds. */
#ifndef DROVER_UI_ARROW_KEYS_H
#define DROVER_UI_ARROW_KEYS_H

#include "drover/base/common.h"
#include "drover/base/vec2.h"

typedef struct {
    float sign, dash, glide; /* it goes at sign * dash, then at sign * glide, then stops */
    double dash_until, glide_until;
} Push;

/* All zeros is at rest. */
typedef struct {
    Push across, down;
    Vec2 last_key;
    double last_press, last_gap;
    int presses;         /* of that key, in a row */
    bool repeating;      /* it is being held */
    bool chord;          /* a key on the other axis is taken to be held too */
    double repeat_delay; /* this keyboard's, once seen */
} ArrowKeys;

/* `key` has a sign, or 0, for each axis. */
void arrow_keys_press(ArrowKeys *arrows, Vec2 key, double now);
void arrow_keys_release(ArrowKeys *arrows);

/* Its length is the share of top speed. */
Vec2 arrow_keys_direction(const ArrowKeys *arrows, double now);

#endif
