/* Which keys are down, where the terminal says, and which command a letter stands for. */
#ifndef DROVER_UI_KEYBOARD_H
#define DROVER_UI_KEYBOARD_H

#include "drover/base/event.h"

enum { KEYBOARD_DOWN_MAX = 8 };

/* All zeros has no key down. */
typedef struct {
    int down[KEYBOARD_DOWN_MAX]; /* 0 in a free place */
    int latest;                  /* the key being handled, if it is among those; or 0 */
    bool repeating;              /* that key was down already */
} Keyboard;

/* Give it every event, of any kind. */
void keyboard_follow(Keyboard *keyboard, const Event *event);
bool keyboard_is_down(const Keyboard *keyboard, int key);

/* The event's key, or for a Cyrillic or Greek letter, the Latin key in the same place. */
int keyboard_latin_key(const Event *event);

/* The same key as it would be without Caps Lock. */
int keyboard_small_key(int key);

#endif
