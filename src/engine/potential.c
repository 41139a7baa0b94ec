#include "drover/engine/potential.h"

#include <math.h>

#define SLICE_DEGREES 0.05 /* well under the narrowest feature, engine 3's peak at low fuel */

enum { BISECTIONS = 30 };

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
    const double spacing = ENGINE_GRAPH_TOP / (count - 1);
    heights[0] = 0;
    for (int i = 1; i < count; i++)
        heights[i] = heights[i - 1] - integrate(engine, fuel, (i - 1) * spacing, i * spacing);
}

/* 1 where the engine warms, -1 where it cools, and 0 on the flat. */
static int drift(const Engine *engine, double temperature) {
    const double rate = engine_rate(engine, temperature, engine->rules.fuel);
    return (rate > 0) - (rate < 0);
}

/* Where, between the two, the drift becomes what it is at `high`. */
static double find_turn(const Engine *engine, double low, double high) {
    const int beyond = drift(engine, high);
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(drift(engine, middle) == beyond ? &high : &low) = middle;
    }
    return low;
}

int potential_balances(const Engine *engine, Balance balances[BALANCES_MAX]) {
    const int slices = (int)lround(ENGINE_GRAPH_TOP / SLICE_DEGREES);
    int count = 0;
    int before = 1; /* nothing cools below 0, so the floor holds like a slope that warms */
    for (int i = 1; i <= slices && count < BALANCES_MAX; i++) {
        const int here = drift(engine, i * SLICE_DEGREES);
        if (here != -before) continue;
        const double turn = find_turn(engine, (i - 1) * SLICE_DEGREES, i * SLICE_DEGREES);
        balances[count++] = (Balance){.temperature = turn, .stable = here < 0};
        before = here;
    }
    return count;
}
