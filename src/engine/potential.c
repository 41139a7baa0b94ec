#include "drover/engine/potential.h"

#include <math.h>

#include "drover/base/warning.h"

#define SLICE_DEGREES 0.05 /* well under the narrowest feature, engine 3's peak at low fuel */
#define JUST_ABOVE_ZERO 1e-7
#define NO_RATE 1e-6 /* degrees a second */
#define NUDGE 1e-5   /* degrees: small, but far above the rounding in a formula */

enum { BISECTIONS = 40, SEARCH_TOP = 150 /* degrees: past the longest graph */ };

/* Two-point Gauss quadrature in slices. It never samples the ends, where the rate may jump. */
static double integrate_smooth(const Engine *engine, double fuel, double from, double to) {
    const int slices = (int)ceil((to - from) / SLICE_DEGREES);
    double sum = 0;
    for (int i = 0; i < slices; i++) {
        const double width = (to - from) / slices;
        const double middle = from + (i + 0.5) * width, offset = width / sqrt(12);
        sum += width / 2 * engine_rate(engine, middle - offset, fuel);
        sum += width / 2 * engine_rate(engine, middle + offset, fuel);
    }
    return sum;
}

static double integrate(const Engine *engine, double fuel, double from, double to) {
    const double jump = clamp_double(engine->rules.ignition_threshold, from, to);
    return integrate_smooth(engine, fuel, from, jump) + integrate_smooth(engine, fuel, jump, to);
}

void potential_sample(const Engine *engine, double fuel, double *heights, int count) {
    const double spacing = engine_graph_top(&engine->rules) / (count - 1);
    heights[0] = 0;
    for (int i = 1; i < count; i++)
        heights[i] = heights[i - 1] - integrate(engine, fuel, (i - 1) * spacing, i * spacing);
}

/* A walk up the temperatures, which notes each place where the rate changes its sign or
 * touches zero. */
typedef struct {
    const Engine *engine;
    double fuel;
    double temperature; /* the last at which the rate was not zero */
    int drift;          /* its sign there */
    Balance *balances;
    int count;
} Walk;

static double rate_at(const Walk *walk, double temperature) {
    return engine_rate(walk->engine, fmax(temperature, JUST_ABOVE_ZERO), walk->fuel);
}

static void note(Walk *walk, Balance balance) {
    const bool on_graph = balance.temperature <= engine_graph_top(&walk->engine->rules) + 1e-9;
    if (on_graph && walk->count < BALANCES_MAX) walk->balances[walk->count++] = balance;
}

/* The greater size of the rate, so far to either side. */
static double size_around(const Walk *walk, double temperature, double distance) {
    return fmax(fabs(rate_at(walk, temperature - distance)),
                fabs(rate_at(walk, temperature + distance)));
}

/* The rate changes its sign by way of zero, by a jump, or by way of infinity at a pole. Its size
 * shrinks, stays or grows as the place is neared. */
static void note_crossing(Walk *walk, double low, double high) {
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(rate_at(walk, middle) * walk->drift < 0 ? &high : &low) = middle;
    }
    const double near = size_around(walk, high, NUDGE * NUDGE),
                 far = size_around(walk, high, NUDGE);
    if (near > NO_RATE && near > fmin(2 * far, ENGINE_RATE_MAX / 2)) return;
    const bool stable = walk->drift > 0;
    const bool reaches_zero =
        near < far / 2 || fmin(fabs(rate_at(walk, low)), fabs(rate_at(walk, high))) < NO_RATE;
    const bool ends_level_ground = rate_at(walk, low * 0.999) == 0;
    note(walk, (Balance){high, stable,
                         low >= JUST_ABOVE_ZERO && (stable || reaches_zero) && !ends_level_ground});
}

static void walk_to(Walk *walk, double temperature, double rate) {
    if (rate == 0 || temperature <= walk->temperature) return;
    if (rate * walk->drift < 0) {
        note_crossing(walk, walk->temperature, temperature);
        walk->drift = -walk->drift;
    }
    walk->temperature = temperature;
}

/* Where the rate goes furthest against the walk's drift, by bisection on its slope. */
static double find_dip(const Walk *walk, double low, double high) {
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const double rise = rate_at(walk, middle + NUDGE) - rate_at(walk, middle - NUDGE);
        *(rise * walk->drift > 0 ? &high : &low) = middle;
    }
    return low;
}

/* Whether the rate at a dip is nothing beside that close by. Rounding may leave it either sign. */
static bool touches_zero(const Walk *walk, double dip) {
    const double beside = fmin(rate_at(walk, dip - 10 * NUDGE) * walk->drift,
                               rate_at(walk, dip + 10 * NUDGE) * walk->drift);
    return 1000 * fabs(rate_at(walk, dip)) < beside;
}

static double next_sample(const Walk *walk, double temperature) {
    const double jump = walk->engine->rules.ignition_threshold;
    return fmin(temperature + SLICE_DEGREES, temperature < jump ? jump : INFINITY);
}

/* Near a fold, a valley and a peak can both lie between two samples. So wherever the rate comes
 * nearer to zero than on either side, the walk also goes by the place where it comes nearest. */
int potential_balances(const Engine *engine, double fuel, Balance balances[BALANCES_MAX]) {
    /* Nothing cools below 0, so the floor holds like a slope that warms. */
    Walk walk = {engine, fuel, .drift = 1, .balances = balances};
    const double end = engine_graph_top(&engine->rules) + SLICE_DEGREES;
    double here = JUST_ABOVE_ZERO, rate = rate_at(&walk, here), rate_before = 0;
    while (here < end) {
        const double next = next_sample(&walk, here), rate_after = rate_at(&walk, next);
        const double size = rate * walk.drift, size_before = rate_before * walk.drift;
        const bool dips = size_before > fmax(size, 0) && size <= rate_after * walk.drift;
        const double dip = dips ? find_dip(&walk, walk.temperature, next) : here;
        if (dips && touches_zero(&walk, dip)) {
            note(&walk, (Balance){dip, .stable = false, .is_resting_point = true});
        } else {
            if (dips && size > 0) walk_to(&walk, dip, rate_at(&walk, dip));
            walk_to(&walk, here, rate);
        }
        here = next;
        rate_before = rate;
        rate = rate_after;
    }
    return walk.count;
}

/* A built-in engine that warms at the end of the graph may be known to run away. */
bool potential_warn_of_more(const Engine *engine, double fuel) {
    const int top = (int)engine_graph_top(&engine->rules);
    const double rate = engine_rate(engine, top, fuel);
    bool more = rate > NO_RATE && engine->rules.number == ENGINE_OWN;
    for (int beyond = top + 1; !more && beyond <= SEARCH_TOP; beyond++)
        more = fabs(rate) > NO_RATE && engine_rate(engine, beyond, fuel) * rate < 0;
    if (more)
        warning_add(
            "at fuel %g the temperature still %s at the end of the graph, so resting points "
            "above %d degrees are left out; a higher damage-threshold lengthens the graph",
            fuel, rate > 0 ? "rises" : "falls", top);
    return more;
}
