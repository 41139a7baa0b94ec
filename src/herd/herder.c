/* How the automatic dog herds.
 *
 * It knows the drift: the way that a sheep should go from anywhere. A few times a second it asks
 * what each node of the chart is worth as a place to stand. Every sheep within scaring distance
 * votes: for the node if fleeing from there would take it along the drift, and against if not. The
 * dog makes for the best worth for the run, by a way that shuns the nodes voted down.
 *
 * Nothing else is planned. Casting wide round a bunch, wearing from side to side behind it and
 * going back for strays all come of the votes. */
#include "herder.h"

#include <stdlib.h>
#include <string.h>

#include "drift.h"

/* Lengths are in dog radii. */
#define FULL_RANGE 0.55f    /* a sheep's vote fades from this distance outwards */
#define HALF_WORTH_RUN 3.0f /* a run this long halves the worth of a place */
#define SHORTCUT 0.25f      /* it cuts corners of its route up to this long */
#define HARM_TOLL 20.0f     /* a step where it does most harm counts as so many more */
#define SLANT 0.7f          /* the cosine to the drift at which flight is neither good nor bad */

enum {
    PLAN_STEPS = 12,
    BUNCH_SIDE = 2 /* in nodes */
};

/* The loose sheep in one square of the chart, who vote together. */
typedef struct {
    int count;
    Vec2 sum; /* of their positions */
} Bunch;

struct Herder {
    Runner *runner;
    int steps_to_plan;
    bool knows_drift;
    Edges drift_edges;
    /* One of each for every node. */
    Vec2 *drift;
    float *worth, *tolls;
    Bunch *bunches;
};

Herder *herder_create(Runner *runner, Error *error) {
    const size_t count = (size_t)runner->chart.count;
    Herder *herder = malloc(sizeof *herder);
    if (herder)
        *herder = (Herder){.runner = runner,
                           .drift = malloc(count * sizeof(Vec2)),
                           .worth = malloc(count * sizeof(float)),
                           .tolls = malloc(count * sizeof(float)),
                           .bunches = malloc(count * sizeof(Bunch))};
    if (herder && herder->drift && herder->worth && herder->tolls && herder->bunches) return herder;
    herder_destroy(herder);
    error_no_memory(error, "the automatic dog");
    return NULL;
}

void herder_destroy(Herder *herder) {
    if (!herder) return;
    free(herder->drift);
    free(herder->worth);
    free(herder->tolls);
    free(herder->bunches);
    free(herder);
}

void herder_forget(Herder *herder) {
    herder->steps_to_plan = 0;
}

static float dog_radius(const Herder *herder) {
    return flock_rules(herder->runner->flock)->dog_radius;
}

static void learn_field(Herder *herder) {
    Runner *runner = herder->runner;
    const Edges edges = flock_rules(runner->flock)->edges;
    chart_survey(&runner->chart, edges);
    if (herder->knows_drift && herder->drift_edges == edges) return;
    drift_find(runner->flock, &runner->chart, herder->tolls, herder->drift);
    herder->knows_drift = true;
    herder->drift_edges = edges;
}

static void gather_bunches(Herder *herder) {
    const Chart *chart = &herder->runner->chart;
    const Agents *sheep = flock_agents(herder->runner->flock);
    memset(herder->bunches, 0, (size_t)chart->count * sizeof(Bunch));
    for (int i = 0; i < sheep->count; i++) {
        if (sheep->penned[i] != 0) continue;
        const Vec2 position = agents_position(sheep, i);
        const int node = chart_nearest(chart, position);
        const int column = node % chart->columns, row = node / chart->columns;
        Bunch *bunch =
            &herder->bunches[node - column % BUNCH_SIDE - row % BUNCH_SIDE * chart->columns];
        bunch->count++;
        bunch->sum = vec2_add(bunch->sum, position);
    }
}

/* One sheep's vote. `flight` runs from the dog's place to the sheep, in dog radii. */
static float vote_on(Vec2 flight, Vec2 drift) {
    const float range = vec2_length(flight);
    if (range >= 1 || range == 0) return 0;
    const float force = clamp_float((1 - range) * (1 / (1 - FULL_RANGE)), 0, 1);
    return force * (vec2_dot(flight, drift) / range - SLANT);
}

static void vote(Herder *herder, Bunch bunch) {
    const Chart chart = herder->runner->chart;
    const float radius = dog_radius(herder), weight = (float)bunch.count;
    const Vec2 center = vec2_scale(bunch.sum, 1 / weight);
    const Vec2 drift = herder->drift[chart_in_sight(&chart, center)];
    if (vec2_length(drift) == 0 || radius == 0) return;
    const int first = chart_nearest(&chart, vec2_sub(center, vec2(radius, radius)));
    const int last = chart_nearest(&chart, vec2_add(center, vec2(radius, radius)));
    for (int row = first / chart.columns; row <= last / chart.columns; row++) {
        for (int column = first % chart.columns; column <= last % chart.columns; column++) {
            const Vec2 flight = vec2_sub(center, chart_crossing(&chart, column, row));
            herder->worth[row * chart.columns + column] +=
                weight * vote_on(vec2_scale(flight, 1 / radius), drift);
        }
    }
}

static void count_votes(Herder *herder) {
    const int count = herder->runner->chart.count;
    gather_bunches(herder);
    memset(herder->worth, 0, (size_t)count * sizeof(float));
    for (int node = 0; node < count; node++)
        if (herder->bunches[node].count > 0) vote(herder, herder->bunches[node]);
}

/* Harm is judged against the most good that it could do anywhere. */
static void set_tolls(Herder *herder) {
    const int count = herder->runner->chart.count;
    float most = 1 - SLANT; /* one sheep's best vote */
    for (int node = 0; node < count; node++)
        if (herder->worth[node] > most) most = herder->worth[node];
    for (int node = 0; node < count; node++)
        herder->tolls[node] = 1 + HARM_TOLL * clamp_float(-herder->worth[node] / most, 0, 1);
}

/* The chart was last flooded from `here`, which is the answer if nowhere is worth going. */
static int best_stand(const Herder *herder, int here) {
    const Chart *chart = &herder->runner->chart;
    const float half_worth_run = HALF_WORTH_RUN * dog_radius(herder);
    int best = here;
    float most = 0;
    for (int node = 0; node < chart->count; node++) {
        if (herder->worth[node] <= 0) continue;
        const float worth = herder->worth[node] / (half_worth_run + chart->cost[node]);
        if (worth <= most) continue;
        most = worth;
        best = node;
    }
    return best;
}

static void plan(Herder *herder) {
    Runner *runner = herder->runner;
    learn_field(herder);
    count_votes(herder);
    set_tolls(herder);
    const int here = chart_in_sight(&runner->chart, runner->body.position);
    chart_flood(&runner->chart, here, herder->tolls);
    runner_take_route(runner, best_stand(herder, here));
}

Vec2 herder_move(Herder *herder) {
    if (herder->steps_to_plan-- == 0) {
        plan(herder);
        herder->steps_to_plan = PLAN_STEPS - 1;
    }
    return runner_way_on(herder->runner, SHORTCUT * dog_radius(herder));
}
