#include "drover/herd/goal.h"

#include "drover/flock/measures.h"

#define CORNER_RADIUS 10.0f

GoalKind goal_kind(const Model *model, const Shapes *shapes) {
    return model->goal == GOAL_PEN && !shapes->has_pen ? GOAL_NONE : model->goal;
}

Goal goal_of(const Flock *flock) {
    return (Goal){goal_kind(flock_model(flock), flock_shapes(flock)),
                  vec2(0, flock_rules(flock)->height), CORNER_RADIUS};
}

int goal_penned_count(const Flock *flock) {
    const float *penned = flock_attribute(flock, ATTRIBUTE_PENNED);
    const int count = penned ? flock_agents(flock)->count : 0;
    int sum = 0;
    for (int i = 0; i < count; i++) sum += penned[i] != 0;
    return sum;
}

Spread goal_spread(const Flock *flock) {
    const Agents *sheep = flock_agents(flock);
    Spread spread = {.center = measure_center(flock)};
    for (int i = 0; i < sheep->count; i++) {
        const Vec2 out = flock_offset(flock, spread.center, agents_position(sheep, i));
        if (vec2_dot(out, out) > vec2_dot(spread.stray, spread.stray)) spread.stray = out;
    }
    /* Cubing both sides avoids the C library's cube root, whose last bit varies. */
    const double count = flock_rules(flock)->count;
    const double spacings = vec2_length(spread.stray) / flock_rules(flock)->spacing;
    spread.gathered = spacings * spacings * spacings <= count * count;
    return spread;
}

bool goal_is_reached(const Flock *flock) {
    const int count = flock_agents(flock)->count;
    const Goal goal = goal_of(flock);
    if (count == 0 || goal.kind == GOAL_NONE) return false;
    if (goal.kind == GOAL_PEN) return goal_penned_count(flock) == count;
    const Spread spread = goal_spread(flock);
    return spread.gathered &&
           vec2_length(flock_offset(flock, goal.point, spread.center)) <= goal.radius;
}
