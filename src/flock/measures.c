#include "drover/flock/measures.h"

#include <stdlib.h>

#include "core.h"
#include "drover/base/trig.h"
#include "groups.h"
#include "space/census.h"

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
    if (flock->space) return census_order(agents);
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
    grid_window(senses->grid, position, position, rules->radius, &window);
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
    if (flock->space) return census_accord(&flock->agents, flock->rules.radius);
    const Senses senses = core_senses(flock);
    const int count = flock->agents.count;
    double sum = 0;
    int probes = 0;
    for (int i = 0; i < count; i += count / ACCORD_PROBES + 1, probes++)
        sum += accord_of(&senses, i);
    return sum / max_int(probes, 1);
}

/* Sorting on another grid */

/* It has memory of its own, since the flock's spare arrays may hold a prepared step. */
typedef struct {
    const Rules *rules;
    const Agents *agents;
    Grid grid;
    int32_t *order;   /* the agents' indices, sorted */
    int32_t *scratch; /* one for each agent */
} Resorted;

/* Free `order` afterwards: the other arrays are parts of it. */
static bool resorted_init(Resorted *sorted, const Flock *flock, float reach) {
    const size_t count = (size_t)flock->agents.count;
    *sorted = (Resorted){.rules = &flock->rules, .agents = &flock->agents};
    grid_lay_out(&sorted->grid, &flock->rules, reach);
    sorted->order = malloc((2 * count + (size_t)grid_cells(&sorted->grid) + 1) * sizeof(int32_t));
    if (!sorted->order) return false;
    sorted->scratch = sorted->order + count;
    sorted->grid.starts = sorted->scratch + count;
    grid_order(&sorted->grid, sorted->agents, sorted->scratch, sorted->order);
    return true;
}

static Vec2 resorted_position(const Resorted *sorted, int place) {
    return agents_position(sorted->agents, sorted->order[place]);
}

/* Groups are found by union-find. Trying every pair in sight would be quadratic in a crowd, so the
 * agents are sorted on a finer grid and cut into clusters: runs that fit in a box whose diagonal is
 * the sight radius. A cluster is one group without any test, and however many it holds, a neighbour
 * is held against its box first and needs only one link to join it. */

/* Of the radius: small enough that a whole cell, even a stretched one, fits in a cluster. */
#define ROW_HEIGHT 0.8f

typedef struct {
    IndexRange span;
    Vec2 low, high;
} Cluster;

static bool within_radius(const Resorted *sorted, Vec2 offset) {
    return vec2_dot(offset, offset) <= sorted->rules->radius * sorted->rules->radius;
}

static Cluster cluster_from(const Resorted *sorted, int first, int row_end) {
    const Vec2 start = resorted_position(sorted, first);
    Cluster cluster = {{first, first + 1}, start, start};
    for (; cluster.span.end < row_end; cluster.span.end++) {
        const Vec2 at = resorted_position(sorted, cluster.span.end);
        const Vec2 low = vec2(at.x < cluster.low.x ? at.x : cluster.low.x,
                              at.y < cluster.low.y ? at.y : cluster.low.y);
        const Vec2 high = vec2(at.x > cluster.high.x ? at.x : cluster.high.x,
                               at.y > cluster.high.y ? at.y : cluster.high.y);
        if (!within_radius(sorted, vec2_sub(high, low))) break;
        cluster.low = low;
        cluster.high = high;
    }
    return cluster;
}

/* How far `at` lies outside `low` to `high`, the shorter way round if `lap` is finite. */
static float gap(float at, float low, float high, float lap) {
    const float direct = clamp_float(at, low, high) - at;
    const float round = lap - (direct > 0 ? high - at : at - low);
    return fabsf(direct) < round ? direct : round;
}

static bool near_box(const Resorted *sorted, const Cluster *cluster, Vec2 point, Vec2 lap) {
    return within_radius(sorted, vec2(gap(point.x, cluster->low.x, cluster->high.x, lap.x),
                                      gap(point.y, cluster->low.y, cluster->high.y, lap.y)));
}

static bool sees_cluster(const Resorted *sorted, const Cluster *cluster, Vec2 point) {
    for (int i = cluster->span.begin; i < cluster->span.end; i++)
        if (within_radius(sorted,
                          shortest_offset(sorted->rules, point, resorted_position(sorted, i))))
            return true;
    return false;
}

/* Links a cluster to the agents before it, whose own clusters are already linked. */
static void link_cluster(const Resorted *sorted, const Cluster *cluster) {
    int32_t *parents = sorted->scratch;
    int root = groups_start(parents, cluster->span);

    Window window;
    grid_window(&sorted->grid, resorted_position(sorted, cluster->span.begin),
                resorted_position(sorted, cluster->span.end - 1), sorted->rules->radius, &window);
    const Vec2 lap =
        window.seam ? vec2(sorted->rules->width, sorted->rules->height) : vec2(INFINITY, INFINITY);
    for (int s = 0; s < window.span_count; s++) {
        const IndexRange span = window.spans[s];
        for (int i = span.begin; i < min_int(span.end, cluster->span.begin); i++) {
            if (parents[i] == root) continue;
            const Vec2 point = resorted_position(sorted, i);
            if (!near_box(sorted, cluster, point, lap)) continue;
            const int other = groups_root(parents, i);
            if (other != root && sees_cluster(sorted, cluster, point))
                root = groups_join(parents, root, other);
        }
    }
}

static bool count_groups(const Flock *flock, Grouping *grouping) {
    if (flock->space) return census_groups(&flock->agents, flock->rules.radius, grouping);
    Resorted sorted;
    if (!resorted_init(&sorted, flock, ROW_HEIGHT * flock->rules.radius)) return false;
    for (int row = 0; row < sorted.grid.down.cells; row++) {
        const IndexRange span = grid_row(&sorted.grid, row);
        for (int first = span.begin; first < span.end;) {
            const Cluster cluster = cluster_from(&sorted, first, span.end);
            link_cluster(&sorted, &cluster);
            first = cluster.span.end;
        }
    }
    groups_count(sorted.scratch, flock->agents.count, grouping);
    free(sorted.order);
    return true;
}

/* Neighbours and the nearest */

/* Each agent that is measured is measured exactly. In a crowd, a few stand for the rest: the more
 * that a batch would cost, the less often it is taken and the more it weighs. */
static void take_census(const Senses *senses, Grouping *grouping) {
    double agents = 0, neighbors = 0, nearest = 0;
    Candidates candidates;
    Batch batch = {0};
    double credit = 0.5;
    for (int first = 0; first < senses->agents->count; first = batch.span.end) {
        batch.span = sense_span_of(senses, first);
        candidates.period = SAMPLE_RUN;
        sense_window(senses, batch.span, senses->rules->radius, &candidates.window);
        const double weight = senses->rules->sampling
                                  ? fmax((double)candidates.window.total / EXACT_CANDIDATES, 1)
                                  : 1;
        credit += 1 / weight;
        if (credit < 1) continue;
        credit -= 1;
        Column counts;
        senses->kernel->count(senses, &candidates, &batch, senses->rules->radius, counts);
        sense_nearest(senses, &batch, 1, false, &candidates);
        for (int lane = 0; lane < batch.span.end - batch.span.begin; lane++) {
            agents += weight;
            neighbors += weight * counts[lane];
            nearest += weight * sqrtf(batch.sight[lane]);
        }
    }
    grouping->neighbors = neighbors / agents;
    grouping->nearest = nearest / agents;
}

/* A search for the nearest would crawl over a grid made for a much shorter sight, so a sparse flock
 * is searched in a copy of its places, sorted afresh. */
static bool measure_means(const Flock *flock, Grouping *grouping) {
    static const Vision sees_all = {0};
    if (flock->space) return census_means(flock->space, &flock->rules, grouping);
    Senses senses = core_senses(flock);
    senses.vision = &sees_all;
    senses.needs = 0;
    const float reach = sense_usual_reach(&senses, 1);
    Resorted sorted = {0};
    Agents copy = {.count = flock->agents.count};
    if (reach > 2 * flock->grid.reach) {
        const size_t padded = (size_t)copy.count + AGENTS_PADDING;
        copy.x = calloc(2 * padded, sizeof *copy.x);
        if (!copy.x || !resorted_init(&sorted, flock, reach)) {
            free(copy.x);
            return false;
        }
        copy.y = copy.x + padded;
        for (int i = 0; i < copy.count; i++) {
            copy.x[i] = flock->agents.x[sorted.order[i]];
            copy.y[i] = flock->agents.y[sorted.order[i]];
        }
        senses.grid = &sorted.grid;
        senses.agents = &copy;
    }
    take_census(&senses, grouping);
    free(copy.x);
    free(sorted.order);
    return true;
}

int measure_groups(const Flock *flock) {
    Grouping grouping = {0};
    return count_groups(flock, &grouping) ? grouping.groups : -1;
}

bool measure_grouping(const Flock *flock, Grouping *grouping, Error *error) {
    *grouping = (Grouping){0};
    return ((flock->agents.count < 2 || measure_means(flock, grouping)) &&
            count_groups(flock, grouping)) ||
           error_no_memory(error, "counting the groups");
}
