/* Turns arrow keys into a direction to run in. A few terminals say when a key comes up. The rest
 * repeat only the last key held, and wait about half a second before they do, so there it has to
 * be guessed. Times are in seconds. */
#ifndef DROVER_UI_ARROW_KEYS_H
#define DROVER_UI_ARROW_KEYS_H

#include "drover/base/vec2.h"
#include "ui/keyboard.h"

typedef struct {
    int key; /* 0 in a free place */
    Vec2 direction;
    double since;
} HeldArrow;

/* All zeros is at rest. */
typedef struct {
    HeldArrow held[KEYBOARD_DOWN_MAX]; /* keys whose release will be reported */

    /* What the last press does by itself: it runs, then coasts or nudges, then stops. */
    Vec2 push;
    double run_until, nudge_until;

    Vec2 last_key;
    double last_press;
    int presses;       /* of that key, in a row */
    Vec2 chord;        /* a key on the other axis that is taken to be held too */
    double repeat_gap; /* this keyboard's, once seen */
} ArrowKeys;

/* `direction` has a sign, or 0, for each axis. The key is the keyboard's latest. */
void arrow_keys_press(ArrowKeys *arrows, const Keyboard *keyboard, Vec2 direction, double now);
void arrow_keys_release(ArrowKeys *arrows);

/* Its length is the share of top speed. */
Vec2 arrow_keys_direction(const ArrowKeys *arrows, const Keyboard *keyboard, double now);

#endif
