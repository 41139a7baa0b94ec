/* A press is a short dash and then a slow glide, which lasts until the key would begin to repeat.
 * So a tap is a nudge, and a key that is held never stalls. Repeats dash at full speed with no
 * glide, so letting go stops the dog at once.
 *
 * A second key silences the first, even though both are down. So a key that comes hard on the heels
 * of one for the other axis makes a chord, which runs diagonally for as long as it repeats. */
#include "arrow_keys.h"

#define LONGEST_DELAY 0.7 /* X11 waits 0.66 s before it repeats, and most others less */
#define SHORTEST_DELAY 0.18
#define REPEAT_GAP 0.11 /* presses closer than this come from the keyboard, not the finger */
#define CHORD_GAP 0.08
#define NUDGE_SECONDS 0.05
#define RUN_SECONDS 0.13
#define NUDGE_SHARE 0.5f
#define GLIDE_SHARE 0.2f
#define CHORD_GLIDE_SHARE 0.6f

static float push_share(const Push *push, double now) {
    return push->sign * (now < push->dash_until    ? push->dash
                         : now < push->glide_until ? push->glide
                                                   : 0);
}

static void note_press(ArrowKeys *arrows, Vec2 key, double now) {
    const double gap = now - arrows->last_press;
    const bool same =
        key.x == arrows->last_key.x && key.y == arrows->last_key.y && gap < LONGEST_DELAY;
    const bool repeating = same && gap < REPEAT_GAP;
    if (repeating && arrows->presses == 2 && arrows->last_gap > SHORTEST_DELAY)
        arrows->repeat_delay = arrows->last_gap;

    if (!same)
        arrows->chord = gap < CHORD_GAP && vec2_dot(key, arrows->last_key) == 0 &&
                        vec2_length(arrows->last_key) == 1 && vec2_length(key) == 1;
    else if (!repeating && arrows->presses > 1)
        arrows->chord = false; /* a fresh press, since the first repeat has been and gone */
    arrows->presses = same ? min_int(arrows->presses, 100) + 1 : 1;
    arrows->repeating = repeating;
    arrows->last_key = key;
    arrows->last_press = now;
    arrows->last_gap = gap;
}

static void push_axis(Push *axis, float sign, bool chord, Push push) {
    if (sign == 0 && !chord) return;
    push.sign = sign != 0 ? sign : axis->sign;
    *axis = push;
}

void arrow_keys_press(ArrowKeys *arrows, Vec2 key, double now) {
    const bool was_running = arrows->repeating && now - arrows->last_press < RUN_SECONDS;
    note_press(arrows, key, now);

    const bool tap = arrows->presses == 1 && !was_running;
    const double delay = arrows->repeat_delay > 0 ? arrows->repeat_delay + 0.1 : LONGEST_DELAY;
    const Push push = {.dash = tap ? NUDGE_SHARE : 1,
                       .glide =
                           arrows->presses == 1 && was_running ? CHORD_GLIDE_SHARE : GLIDE_SHARE,
                       .dash_until = now + (tap ? NUDGE_SECONDS : RUN_SECONDS),
                       .glide_until = arrows->repeating ? now : now + delay};
    push_axis(&arrows->across, key.x, arrows->chord, push);
    push_axis(&arrows->down, key.y, arrows->chord, push);
}

void arrow_keys_release(ArrowKeys *arrows) {
    *arrows = (ArrowKeys){.repeat_delay = arrows->repeat_delay};
}

Vec2 arrow_keys_direction(const ArrowKeys *arrows, double now) {
    const Vec2 shares = vec2(push_share(&arrows->across, now), push_share(&arrows->down, now));
    return vec2_limit(shares, fmaxf(fabsf(shares.x), fabsf(shares.y)));
}
