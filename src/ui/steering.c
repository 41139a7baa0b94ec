/* A press is a short dash and then a slow glide, which lasts until the key would begin to repeat.
 * So a tap is a nudge, and a key that is held never stalls. Repeats dash at full speed with no
 * glide, so letting go stops the dog at once.
 *
 * A second key silences the first, even though both are down. So a key that comes hard on the heels
 * of one for the other axis makes a chord, which runs diagonally for as long as it repeats. */
#include "steering.h"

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

static void note_press(Steering *steering, Vec2 key, double now) {
    const double gap = now - steering->last_press;
    const bool same =
        key.x == steering->last_key.x && key.y == steering->last_key.y && gap < LONGEST_DELAY;
    const bool repeating = same && gap < REPEAT_GAP;
    if (repeating && steering->presses == 2 && steering->last_gap > SHORTEST_DELAY)
        steering->repeat_delay = steering->last_gap;

    if (!same)
        steering->chord = gap < CHORD_GAP && vec2_dot(key, steering->last_key) == 0 &&
                          vec2_length(steering->last_key) == 1 && vec2_length(key) == 1;
    else if (!repeating && steering->presses > 1)
        steering->chord = false; /* a fresh press, since the first repeat has been and gone */
    steering->presses = same ? min_int(steering->presses, 100) + 1 : 1;
    steering->repeating = repeating;
    steering->last_key = key;
    steering->last_press = now;
    steering->last_gap = gap;
}

static void push_axis(Push *axis, float sign, bool chord, Push push) {
    if (sign == 0 && !chord) return;
    push.sign = sign != 0 ? sign : axis->sign;
    *axis = push;
}

void steering_press(Steering *steering, Vec2 key, double now) {
    const bool was_running = steering->repeating && now - steering->last_press < RUN_SECONDS;
    note_press(steering, key, now);

    const bool tap = steering->presses == 1 && !was_running;
    const double delay = steering->repeat_delay > 0 ? steering->repeat_delay + 0.1 : LONGEST_DELAY;
    const Push push = {.dash = tap ? NUDGE_SHARE : 1,
                       .glide =
                           steering->presses == 1 && was_running ? CHORD_GLIDE_SHARE : GLIDE_SHARE,
                       .dash_until = now + (tap ? NUDGE_SECONDS : RUN_SECONDS),
                       .glide_until = steering->repeating ? now : now + delay};
    push_axis(&steering->across, key.x, steering->chord, push);
    push_axis(&steering->down, key.y, steering->chord, push);
}

void steering_release(Steering *steering) {
    *steering = (Steering){.repeat_delay = steering->repeat_delay};
}

Vec2 steering_direction(const Steering *steering, double now) {
    const Vec2 shares = vec2(push_share(&steering->across, now), push_share(&steering->down, now));
    return vec2_limit(shares, fmaxf(fabsf(shares.x), fabsf(shares.y)));
}
