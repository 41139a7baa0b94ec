#include "drover/flock/measures.h"

#include "core.h"
#include "drover/base/trig.h"

enum { CENTER_PROBES = 256, ACCORD_PROBES = 256, ACCORD_CANDIDATES = 64 /* for each probe */ };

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

typedef struct {
    double x, y, z;
} VectorSum;

static void sum_add(VectorSum *sum, Vec3 v) {
    *sum = (VectorSum){sum->x + v.x, sum->y + v.y, sum->z + v.z};
}

/* The length of the mean of a unit vector for each agent. It has a double's digits on a flat field,
 * and a float's in the air. */
static double mean_length(VectorSum sum, const Agents *agents) {
    const double length = agents->has_height
                              ? vec3_length(vec3((float)sum.x, (float)sum.y, (float)sum.z))
                              : sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
    return fmin(length / agents->count, 1);
}

Order measure_order(const Flock *flock) {
    const Agents *agents = &flock->agents;
    if (agents->count == 0) return (Order){0};
    const Vec2 center = measure_center(flock);
    double heights = 0, speed = 0;
    for (int i = 0; agents->z && i < agents->count; i++) heights += agents->z[i];
    const Vec3 middle = vec3_above(center, (float)(heights / agents->count));
    VectorSum headings = {0}, turning = {0};
    for (int i = 0; i < agents->count; i++) {
        const Vec3 velocity = agents_velocity3(agents, i), heading = vec3_unit(velocity);
        const Vec3 spoke = shortest_offset3(&flock->rules, middle, agents_position3(agents, i));
        sum_add(&headings, heading);
        sum_add(&turning, vec3_cross(vec3_unit(spoke), heading));
        speed += vec3_length(velocity);
    }
    return (Order){center, mean_length(headings, agents), mean_length(turning, agents),
                   speed / agents->count};
}

/* Accord */

static float accord_of(const Flock *flock, int index) {
    const Agents *agents = &flock->agents;
    const Vision *vision = &flock->traits.vision;
    const Senses kin = {
        .agents = agents, .vision = vision, .kind = core_attribute(flock, vision->kind)};
    const Vec3 here = agents_position3(agents, index);
    Window window;
    sorter_find_near(&flock->sorter, agents, (IndexRange){index, index + 1}, flock->rules.radius,
                     &window);
    const int stride = window.total / ACCORD_CANDIDATES + 1;
    Vec3 headings = {0, 0, 0};
    int mates = 0;
    for (const IndexRange *span = window.spans; span < window.spans + window.span_count; span++)
        for (int i = span->begin; i < span->end; i += stride) {
            const Vec3 offset = shortest_offset3(&flock->rules, here, agents_position3(agents, i));
            if (vec3_length(offset) > flock->rules.radius) continue;
            if (i == index || !sense_same_kind(&kin, index, i)) continue;
            headings = vec3_add(headings, vec3_unit(agents_velocity3(agents, i)));
            mates++;
        }
    return vec3_dot(vec3_unit(agents_velocity3(agents, index)), headings) /
           (float)max_int(mates, 1);
}

double measure_accord(const Flock *flock) {
    const int count = flock->agents.count;
    double sum = 0;
    int probes = 0;
    for (int i = 0; i < count; i += count / ACCORD_PROBES + 1, probes++) sum += accord_of(flock, i);
    return sum / max_int(probes, 1);
}

/* Grouping */

/* The flock's own sorter may hold a prepared step. False for want of memory. */
static bool measure_copy(const Flock *flock, bool with_means, Grouping *grouping) {
    *grouping = (Grouping){0};
    Sorter copy = {0};
    const Agents without_fields = {.has_height = flock->agents.has_height};
    const bool has_room =
        sorter_reserve(&copy, &without_fields, 0, max_int(flock->agents.count, flock->rules.count));
    if (has_room && with_means) flock->space->measure_means(flock, &copy, grouping);
    if (has_room) grouping->groups = groups_count(flock, &copy, &grouping->largest);
    sorter_free(&copy);
    return has_room;
}

int measure_groups(const Flock *flock) {
    Grouping grouping;
    return measure_copy(flock, false, &grouping) ? grouping.groups : -1;
}

bool measure_grouping(const Flock *flock, Grouping *grouping, Error *error) {
    return measure_copy(flock, flock->agents.count > 1, grouping) ||
           error_no_memory(error, "counting the groups");
}
