/* A press is a nudge of a column or two, which is all that a tap does. A key that is known to be
 * down then runs until it comes up. Otherwise the dog waits for the key to repeat: each repeat runs
 * until the next is due and coasts a moment more, in case that is late.
 *
 * A second key silences the first, even though both are down. So a key that comes hard on the heels
 * of one for the other axis makes a chord, which runs diagonally for as long as it repeats. */
#include "arrow_keys.h"

#define LONGEST_DELAY 0.7 /* X11 waits 0.66 s before it repeats, and most others less */
#define REPEAT_GAP 0.11   /* presses closer than this come from the keyboard, not the finger */
#define SHORTEST_GAP 0.03
#define GAP_EASE 0.25
#define CHORD_GAP 0.08

#define NUDGE_SHARE 0.35f
#define NUDGE_SECONDS 0.1
#define TAP_SECONDS 0.13 /* a finger stays on a key for less than this */
#define COAST_SECONDS 0.035

static void hold(ArrowKeys *arrows, const Keyboard *keyboard, Vec2 direction, double now) {
    HeldArrow *place = NULL;
    for (HeldArrow *held = arrows->held; held < arrows->held + LENGTH(arrows->held); held++) {
        if (held->key == keyboard->latest && keyboard->repeating) return;
        if (held->key == keyboard->latest || !keyboard_is_down(keyboard, held->key)) {
            held->key = 0;
            place = held;
        }
    }
    if (place) *place = (HeldArrow){keyboard->latest, direction, now};
    arrows->push = direction;
    arrows->run_until = now;
    arrows->nudge_until = now + NUDGE_SECONDS; /* its release may come in the same read */
}

static bool is_square_to(Vec2 key, Vec2 other) {
    return vec2_dot(key, other) == 0 && vec2_length(key) == 1 && vec2_length(other) == 1;
}

static void guess(ArrowKeys *arrows, Vec2 key, double now) {
    const double gap = now - arrows->last_press;
    const bool same = vec2_distance(key, arrows->last_key) == 0 && gap < LONGEST_DELAY;
    const bool repeating = same && gap < REPEAT_GAP;
    if (!same && gap < CHORD_GAP && is_square_to(key, arrows->last_key))
        arrows->chord = arrows->last_key;
    else if (!same || (!repeating && arrows->presses > 1))
        arrows->chord = vec2(0, 0); /* a fresh press, since the first repeat has been and gone */
    if (repeating)
        arrows->repeat_gap += (gap - arrows->repeat_gap) * (arrows->repeat_gap > 0 ? GAP_EASE : 1);

    arrows->presses = same ? min_int(arrows->presses, 100) + 1 : 1;
    arrows->last_key = key;
    arrows->last_press = now;
    arrows->push = vec2_add(key, arrows->chord);
    arrows->run_until = repeating ? now + fmax(arrows->repeat_gap, SHORTEST_GAP) : now;
    arrows->nudge_until = arrows->run_until + (repeating ? COAST_SECONDS : NUDGE_SECONDS);
}

void arrow_keys_press(ArrowKeys *arrows, const Keyboard *keyboard, Vec2 direction, double now) {
    if (keyboard->latest)
        hold(arrows, keyboard, direction, now);
    else
        guess(arrows, direction, now);
}

void arrow_keys_release(ArrowKeys *arrows) {
    *arrows = (ArrowKeys){.repeat_gap = arrows->repeat_gap};
}

/* Of two opposite keys, the later wins. A dog that is running turns without slowing. */
Vec2 arrow_keys_direction(const ArrowKeys *arrows, const Keyboard *keyboard, double now) {
    Vec2 sum = {0, 0};
    double across_since = -INFINITY, down_since = -INFINITY, earliest = INFINITY;
    for (const HeldArrow *held = arrows->held; held < arrows->held + LENGTH(arrows->held); held++) {
        if (!keyboard_is_down(keyboard, held->key)) continue;
        earliest = fmin(earliest, held->since);
        if (held->direction.x != 0 && held->since >= across_since) {
            sum.x = held->direction.x;
            across_since = held->since;
        }
        if (held->direction.y != 0 && held->since >= down_since) {
            sum.y = held->direction.y;
            down_since = held->since;
        }
    }
    if (earliest < INFINITY) return vec2_limit(sum, now - earliest < TAP_SECONDS ? NUDGE_SHARE : 1);
    if (now >= arrows->nudge_until) return sum;
    return vec2_limit(arrows->push, now < arrows->run_until ? 1 : NUDGE_SHARE);
}
