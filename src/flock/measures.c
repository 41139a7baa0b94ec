#include "drover/flock/measures.h"

#include <stdlib.h>

#include "drover/base/trig.h"
#include "groups.h"

enum {
    CENTER_PROBES = 256,
    ACCORD_PROBES = 256,
    ACCORD_CANDIDATES = 64, /* for each probe */
    EXACT_CANDIDATES = 2048 /* a batch with more is measured only now and then */
};

/* Order */

/* A wrapping field has no plain mean. Each axis is taken as a circle, on which a few of the agents
 * show roughly where the flock is, and offsets are measured from there. */
static float circular_mean(const float *places, int count, float length) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < count; i += count / CENTER_PROBES + 1)
        sum = vec2_add(sum, trig_direction(2 * PI * places[i] / length));
    return length / 2 + trig_angle(vec2(-1, 0), sum) * length / (2 * PI);
}

Vec2 measure_center(const Flock *flock) {
    const Agents *agents = &flock->agents;
    if (agents->count == 0) return vec2(0, 0);
    const Rules *rules = &flock->rules;
    const bool wraps = rules->edges == EDGES_WRAP;
    Vec2 origin = {0, 0};
    if (wraps)
        origin = vec2(circular_mean(agents->x, agents->count, rules->width),
                      circular_mean(agents->y, agents->count, rules->height));
    double x = 0, y = 0;
    for (int i = 0; i < agents->count; i++) {
        const Vec2 offset = shortest_offset(rules, origin, agents_position(agents, i));
        x += offset.x;
        y += offset.y;
    }
    const Vec2 center =
        vec2_add(origin, vec2((float)(x / agents->count), (float)(y / agents->count)));
    if (!wraps) return center;
    const Vec2 middle = vec2(rules->width / 2, rules->height / 2);
    return vec2_add(middle, shortest_offset(rules, middle, center));
}

Order measure_order(const Flock *flock) {
    const Agents *agents = &flock->agents;
    if (agents->count == 0) return (Order){0};
    const Vec2 center = measure_center(flock);
    double x = 0, y = 0, turning = 0, speed = 0;
    for (int i = 0; i < agents->count; i++) {
        const Vec2 velocity = agents_velocity(agents, i), heading = vec2_unit(velocity);
        const Vec2 spoke = shortest_offset(&flock->rules, center, agents_position(agents, i));
        x += heading.x;
        y += heading.y;
        turning += vec2_cross(vec2_unit(spoke), heading);
        speed += vec2_length(velocity);
    }
    return (Order){center, fmin(sqrt(x * x + y * y) / agents->count, 1),
                   fmin(fabs(turning) / agents->count, 1), speed / agents->count};
}

/* Accord */

static float accord_of(const Senses *senses, int index) {
    const Agents *agents = senses->agents;
    const Rules *rules = senses->rules;
    const Vec2 position = agents_position(agents, index);
    Window window;
    grid_window(senses->grid, agents, (IndexRange){index, index + 1}, rules->radius, &window);
    const int stride = window.total / ACCORD_CANDIDATES + 1;
    Vec2 headings = {0, 0};
    int mates = 0;
    for (const IndexRange *span = window.spans; span < window.spans + window.span_count; span++)
        for (int i = span->begin; i < span->end; i += stride) {
            if (i == index || !sense_same_kind(senses, index, i)) continue;
            const Vec2 offset = shortest_offset(rules, position, agents_position(agents, i));
            if (vec2_length(offset) > rules->radius) continue;
            headings = vec2_add(headings, vec2_unit(agents_velocity(agents, i)));
            mates++;
        }
    return vec2_dot(vec2_unit(agents_velocity(agents, index)), headings) / (float)max_int(mates, 1);
}

double measure_accord(const Flock *flock) {
    const Senses senses = core_senses(flock);
    const int count = flock->agents.count;
    double sum = 0;
    int probes = 0;
    for (int i = 0; i < count; i += count / ACCORD_PROBES + 1, probes++)
        sum += accord_of(&senses, i);
    return sum / max_int(probes, 1);
}

/* Grouping */

typedef struct {
    double agents, neighbors, nearest;
} Census;

static void count_batch(const Senses *senses, Batch *batch, Candidates *candidates, double weight,
                        Census *census) {
    Column counts;
    senses->kernel->count(senses, candidates, batch, senses->rules->radius, counts);
    sense_nearest(senses, batch, 1, false, candidates);
    for (int lane = 0; lane < batch->span.end - batch->span.begin; lane++) {
        census->agents += weight;
        census->neighbors += weight * counts[lane];
        census->nearest += weight * sqrtf(batch->sight[lane]);
    }
}

/* A search for the nearest would crawl over a grid made for a much shorter sight, so a sparse flock
 * is sorted afresh. */
static Senses census_senses(const Flock *flock, Resorted *scratch) {
    static const Vision sees_all = {0};
    Senses senses = core_senses(flock);
    senses.vision = &sees_all;
    senses.needs = 0;
    const float reach = sense_usual_reach(&senses, 1);
    if (reach > 2 * senses.first_reach) {
        core_sort_copy(flock, reach, scratch);
        senses.grid = &scratch->grid;
        senses.agents = &scratch->agents;
        senses.first_reach = reach;
    }
    return senses;
}

/* Each agent that is measured is measured exactly. In a crowd, a few stand for the rest: the more
 * that a batch would cost, the less often it is taken and the more it weighs. */
static Census take_census(const Flock *flock, Resorted *scratch) {
    const Senses senses = census_senses(flock, scratch);
    Census census = {0};
    Candidates candidates;
    Batch batch = {0};
    double credit = 0.5;
    for (int first = 0; first < flock->agents.count; first = batch.span.end) {
        batch.span = sense_span_of(&senses, first);
        candidates.period = SAMPLE_RUN;
        grid_window(senses.grid, senses.agents, batch.span, flock->rules.radius,
                    &candidates.window);
        const double weight = fmax((double)candidates.window.total / EXACT_CANDIDATES, 1);
        credit += 1 / weight;
        if (credit < 1) continue;
        credit -= 1;
        count_batch(&senses, &batch, &candidates, weight, &census);
    }
    return census;
}

static Resorted scratch_for(const Flock *flock) {
    return (Resorted){.grid.starts = malloc(grid_room(flock->agents.count) * sizeof(int32_t))};
}

int measure_groups(const Flock *flock) {
    Resorted scratch = scratch_for(flock);
    if (!scratch.grid.starts) return -1;
    int groups, largest;
    groups_count(flock, &scratch, &groups, &largest);
    free(scratch.grid.starts);
    return groups;
}

bool measure_grouping(const Flock *flock, Grouping *grouping, Error *error) {
    Resorted scratch = scratch_for(flock);
    if (!scratch.grid.starts) return error_no_memory(error, "counting the groups");
    *grouping = (Grouping){0};
    if (flock->agents.count > 1) {
        const Census census = take_census(flock, &scratch);
        grouping->neighbors = census.neighbors / census.agents;
        grouping->nearest = census.nearest / census.agents;
    }
    groups_count(flock, &scratch, &grouping->groups, &grouping->largest);
    free(scratch.grid.starts);
    return true;
}
