/* How the automatic dog herds.
 *
 * Once, it works out the drift: at each node of the chart, the way that a sheep there should go to
 * reach the gate, keeping to the middle of passages. Then a few times a second it asks what each
 * node is worth as a place to stand. Every sheep within scaring distance votes: for the node if
 * fleeing from there would take it along the drift, and against if not. The dog makes for the best
 * worth for the run, by a way that shuns the nodes voted down.
 *
 * Nothing else is planned. Casting wide round a bunch, wearing from side to side behind it and
 * going back for strays all come of the votes. */
#include "herder.h"

#include <stdlib.h>
#include <string.h>

/* Lengths here are in dog radii. */
#define BERTH 0.5f          /* the drift keeps so far from walls where it can */
#define WALL_TOLL 4.0f      /* a step beside a wall counts as so many more */
#define FORESIGHT 0.5f      /* the drift points at the way to the gate so far ahead */
#define BEST_RANGE 0.55f     /* a sheep is best driven from this far behind */
#define HALF_WORTH_RUN 3.0f /* a run this long halves the worth of a place */
#define HARM_TOLL 6.0f      /* a step where it does most harm counts as so many more */
#define SHORTCUT 0.25f
#define SLANT 0.55f /* flight counts for nothing at this cosine to the drift */
#define REAR 0.2f

enum { PLAN_STEPS = 12, BUNCH_SIDE = 2 /* nodes */ };

/* The loose sheep in one square of the chart, who vote together. */
typedef struct {
    int count;
    Vec2 position, drift; /* sums */
    float distance;
} Bunch;

struct Herder {
    Dog *dog;
    int steps_to_plan;
    bool knows_drift;
    Edges drift_edges;
    /* One of each for every node. */
    Vec2 *drift;
    float *distance;
    float *worth, *tolls;
    Bunch *bunches;
};

Herder *herder_create(Dog *dog, Error *error) {
    const size_t count = (size_t)dog->chart.count;
    Herder *herder = malloc(sizeof *herder);
    if (herder)
        *herder = (Herder){.dog = dog,
                           .drift = malloc(count * sizeof(Vec2)),
                           .distance = malloc(count * sizeof(float)),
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
    free(herder->distance);
    free(herder->worth);
    free(herder->tolls);
    free(herder->bunches);
    free(herder);
}

void herder_forget(Herder *herder) {
    herder->steps_to_plan = 0;
}

static float dog_radius(const Herder *herder) {
    return flock_rules(herder->dog->flock)->dog_radius;
}

/* How far `point` is from walls, posts and the fence, up to `most`. */
static float clearance(const Flock *flock, Vec2 point, float most) {
    const Rules *rules = flock_rules(flock);
    if (rules->edges != EDGES_OPEN)
        most = fminf(fminf(most, fminf(point.x, rules->width - point.x)),
                     fminf(point.y, rules->height - point.y));
    Contact contact;
    return ground_nearest(flock_ground(flock), point, most, &contact) ? contact.distance : most;
}

/* The chart was last flooded from the gate. */
static Vec2 drift_at(const Chart *chart, int node, float foresight, Vec2 inside) {
    if (chart->cost[node] == INFINITY) return vec2(0, 0);
    const Vec2 here = chart_point(chart, node);
    Vec2 ahead = here;
    for (; node >= 0 && vec2_distance(here, ahead) <= foresight; node = chart->previous[node]) {
        Contact contact;
        if (ground_look(chart->ground, here, chart_point(chart, node), 0, &contact)) break;
        ahead = chart_point(chart, node);
    }
    return vec2_unit(vec2_sub(node < 0 ? inside : ahead, here));
}

static void find_drift(Herder *herder) {
    const Flock *flock = herder->dog->flock;
    const Pen *pen = &flock_shapes(flock)->pen;
    Chart *chart = &herder->dog->chart;
    const float pitch = vec2_length(chart->pitch), berth = BERTH * dog_radius(herder) + pitch;
    for (int node = 0; node < chart->count; node++) {
        const float closeness = 1 - clearance(flock, chart_point(chart, node), berth) / berth;
        herder->tolls[node] = 1 + WALL_TOLL * closeness * closeness;
    }
    const Vec2 porch = vec2_add_scaled(pen_gate(pen), pen_outward(pen), pitch / 2);
    const Vec2 inside = vec2_add_scaled(pen_gate(pen), pen_outward(pen), -pitch);
    chart_flood(chart, chart_in_sight(chart, porch), herder->tolls);
    for (int node = 0; node < chart->count; node++) {
        herder->drift[node] = drift_at(chart, node, FORESIGHT * dog_radius(herder), inside);
        herder->distance[node] = chart->cost[node];
    }
}

static void gather_bunches(Herder *herder) {
    const Chart *chart = &herder->dog->chart;
    const Agents *sheep = flock_agents(herder->dog->flock);
    memset(herder->bunches, 0, (size_t)chart->count * sizeof(Bunch));
    for (int i = 0; i < sheep->count; i++) {
        if (sheep->penned[i]) continue;
        const Vec2 position = vec2(sheep->x[i], sheep->y[i]);
        const int node = chart_nearest(chart, position);
        const int column = node % chart->columns, row = node / chart->columns;
        Bunch *bunch =
            &herder->bunches[node - column % BUNCH_SIDE - row % BUNCH_SIDE * chart->columns];
        bunch->count++;
        bunch->position = vec2_add(bunch->position, position);
    }
}

static void vote(Herder *herder, const Bunch *bunch) {
    const Chart *chart = &herder->dog->chart;
    const float radius = dog_radius(herder);
    const Vec2 center = vec2_scale(bunch->position, 1 / (float)bunch->count);
    const int at = chart_in_sight(chart, center);
    const Vec2 drift = herder->drift[at];
    if (herder->distance[at] == INFINITY) return;
    const float weight = (float)bunch->count * (1 + REAR * herder->distance[at] / radius);
    const int first = chart_nearest(chart, vec2_sub(center, vec2(radius, radius)));
    const int last = chart_nearest(chart, vec2_add(center, vec2(radius, radius)));
    for (int row = first / chart->columns; row <= last / chart->columns; row++) {
        for (int column = first % chart->columns; column <= last % chart->columns; column++) {
            const Vec2 flight = vec2(center.x - chart->origin.x - (float)column * chart->pitch.x,
                                     center.y - chart->origin.y - (float)row * chart->pitch.y);
            const float length = vec2_length(flight), range = length / radius;
            if (range >= 1 || length == 0) continue;
            const float along = vec2_dot(flight, drift) / length - SLANT;
            const float force = clamp_float((1 - range) / (1 - BEST_RANGE), 0, 1);
            herder->worth[row * chart->columns + column] += weight * force * along;
        }
    }
}

static void count_votes(Herder *herder) {
    const int count = herder->dog->chart.count;
    gather_bunches(herder);
    memset(herder->worth, 0, (size_t)count * sizeof(float));
    for (int node = 0; node < count; node++)
        if (herder->bunches[node].count > 0) vote(herder, &herder->bunches[node]);
}

static void set_tolls(Herder *herder) {
    const int count = herder->dog->chart.count;
    float most = 0;
    for (int node = 0; node < count; node++)
        if (herder->worth[node] > most) most = herder->worth[node];
    for (int node = 0; node < count; node++)
        herder->tolls[node] = 1 + HARM_TOLL * clamp_float(-herder->worth[node] / most, 0, 1);
}

static void plan(Herder *herder) {
    Dog *dog = herder->dog;
    Chart *chart = &dog->chart;
    count_votes(herder);
    set_tolls(herder);
    int best = chart_in_sight(chart, dog->body.position);
    chart_flood(chart, best, herder->tolls);
    const float half_worth_run = HALF_WORTH_RUN * dog_radius(herder);
    float most = 0;
    for (int node = 0; node < chart->count; node++) {
        const float worth = herder->worth[node] / (half_worth_run + chart->cost[node]);
        if (worth <= most) continue;
        most = worth;
        best = node;
    }
    dog_take_route(dog, best);
}

Vec2 herder_move(Herder *herder) {
    const Edges edges = flock_rules(herder->dog->flock)->edges;
    chart_survey(&herder->dog->chart, edges);
    if (!herder->knows_drift || herder->drift_edges != edges) find_drift(herder);
    herder->knows_drift = true;
    herder->drift_edges = edges;
    if (herder->steps_to_plan-- == 0) {
        plan(herder);
        herder->steps_to_plan = PLAN_STEPS - 1;
    }
    return dog_way_on(herder->dog, SHORTCUT * dog_radius(herder));
}
