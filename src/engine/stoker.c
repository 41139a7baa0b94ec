/* The stoker has one rule for all five engines. It wants the temperature to drift towards a point
 * just under the damage threshold, faster the farther away it is, and presses whichever key brings
 * the slope under the ball nearest to that. A player reads the same from the dotted curves. */
#include "drover/engine/stoker.h"

#include <math.h>

enum { PRESS_STEPS = 7 }; /* the fewest that make no more than five presses a second */

#define AIM_SHARE 0.93        /* of the damage threshold */
#define APPROACH_SECONDS 1.5  /* it means to close the gap in about so long */
#define FORESIGHT_SECONDS 0.7 /* it sets the fuel for a coming load so long before */

/* Takes in the present, and gives what it saw REACTION_STEPS ago if it has watched that long. */
static bool watch(Stoker *stoker, const Engine *engine, Engine *seen) {
    const Engine *latest = &stoker->sights[(stoker->watched + REACTION_STEPS - 1) % REACTION_STEPS];
    if (engine->steps != latest->steps + 1) stoker->watched = 0; /* a restart, or it was off */
    Engine *oldest = &stoker->sights[stoker->watched % REACTION_STEPS];
    *seen = *oldest;
    *oldest = *engine;
    return ++stoker->watched > REACTION_STEPS;
}

/* `fuel` is the present setting: it knows what it has pressed before it sees the effect. */
static double choose_fuel(Engine seen, double fuel) {
    const double lag = REACTION_STEPS * ENGINE_STEP_SECONDS;
    const double temperature = seen.temperature + lag * engine_rate(&seen, seen.temperature, fuel);
    const double wanted =
        (AIM_SHARE * seen.rules.damage_threshold - temperature) / APPROACH_SECONDS;
    if (engine_load_change_in(&seen) < FORESIGHT_SECONDS) seen.load = seen.next_load;

    const Param *slider = engine_fuel_param(seen.rules.number);
    const int coarse = engine_kind(seen.rules.number)->coarse_steps;
    const int presses[] = {0, -1, 1, -coarse, coarse};
    double best = fuel, least_miss = INFINITY;
    for (int i = 0; i < LENGTH(presses); i++) {
        const double tried = presses[i] ? param_stepped(slider, fuel, presses[i]) : fuel;
        const double miss = fabs(engine_rate(&seen, temperature, tried) - wanted);
        if (miss >= least_miss) continue;
        least_miss = miss;
        best = tried;
    }
    return best;
}

void stoker_tend(Stoker *stoker, Engine *engine) {
    Engine seen;
    const bool has_seen = watch(stoker, engine, &seen);
    if (stoker->rest > 0) stoker->rest--;
    if (!has_seen || stoker->rest > 0 || seen.phase == ROUND_WRECKED) return;

    if (!engine_is_lit(&seen)) {
        engine_ignite(engine);
        stoker->rest = REACTION_STEPS + 1; /* until it sees whether that worked */
        return;
    }
    const double fuel = choose_fuel(seen, engine->rules.fuel);
    if (fuel != engine->rules.fuel) stoker->rest = PRESS_STEPS;
    engine->rules.fuel = fuel;
}
