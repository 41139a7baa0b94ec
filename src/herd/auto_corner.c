/* The automatic dog that gathers a flock at a corner. */
#include "automatic.h"
#include "drover/base/random.h"
#include "drover/flock/measures.h"

#define GOAL_RADIUS 10.0f
#define STANDOFF 3.0f /* in spacings: the dog stops when a sheep is this near */

/* The flock as the dog finds it. */
typedef struct {
    Vec2 center;
    Vec2 stray;    /* from the centre to the sheep farthest from it */
    float nearest; /* from the dog to a sheep */
} FlockShape;

static FlockShape shape_of(const Flock *flock, Vec2 dog) {
    const Agents *sheep = flock_agents(flock);
    FlockShape found = {.center = measure_center(flock), .nearest = INFINITY};
    for (int i = 0; i < sheep->count; i++) {
        const Vec2 position = agents_position(sheep, i);
        const Vec2 out = flock_offset(flock, found.center, position);
        if (vec2_dot(out, out) > vec2_dot(found.stray, found.stray)) found.stray = out;
        found.nearest = fminf(found.nearest, vec2_length(flock_offset(flock, dog, position)));
    }
    return found;
}

/* Within spacing * count^(2/3) of the centre. Cubing both sides avoids the C library's cube root,
 * whose last bit varies. */
static bool is_gathered(const Flock *flock, const FlockShape *found) {
    const double count = flock_rules(flock)->count;
    const double spread = vec2_length(found->stray) / flock_rules(flock)->spacing;
    return spread * spread * spread <= count * count;
}

/* The bottom left quarter, opposite the sheep. */
Vec2 auto_corner_start(const Flock *flock) {
    const Rules *rules = flock_rules(flock);
    Random random = random_stream(flock_seed(flock), RANDOM_DOG, UINT64_MAX, 0);
    const float x = random_between(&random, 0, rules->width / 2);
    const float y = random_between(&random, rules->height / 2, rules->height);
    return vec2(x, y);
}

Goal auto_corner_goal(const Flock *flock) {
    return (Goal){GOAL_CORNER, vec2(0, flock_rules(flock)->height), GOAL_RADIUS};
}

/* Behind the flock as seen from the goal, or behind the stray as seen from the flock. */
static Vec2 place_to_stand(const Flock *flock, const FlockShape *found) {
    const Rules *rules = flock_rules(flock);
    const float spacing = flock_rules(flock)->spacing;
    if (rules->collects && !is_gathered(flock, found))
        return vec2_add_scaled(vec2_add(found->center, found->stray), vec2_unit(found->stray),
                               spacing);
    const Vec2 behind =
        vec2_unit(flock_offset(flock, auto_corner_goal(flock).point, found->center));
    return vec2_add_scaled(found->center, behind, spacing * sqrtf((float)rules->count));
}

Vec2 auto_corner_move(const Flock *flock, Vec2 dog) {
    const Rules *rules = flock_rules(flock);
    const FlockShape found = shape_of(flock, dog);
    if (rules->count == 0 || found.nearest < STANDOFF * flock_rules(flock)->spacing)
        return vec2(0, 0);
    Random random = random_stream(flock_seed(flock), RANDOM_DOG, flock_steps(flock), 0);
    const Vec2 way = vec2_unit(flock_offset(flock, dog, place_to_stand(flock, &found)));
    const Vec2 wish = vec2_add_scaled(way, random_direction(&random), rules->noise);
    return vec2_scale(vec2_unit(wish), rules->dog_speed);
}

bool auto_corner_has_won(const Flock *flock) {
    const Goal goal = auto_corner_goal(flock);
    const FlockShape found = shape_of(flock, goal.point);
    return flock_rules(flock)->count > 0 && is_gathered(flock, &found) &&
           vec2_length(flock_offset(flock, goal.point, found.center)) <= goal.radius;
}
