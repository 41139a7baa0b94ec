/* The automatic dog that gathers a flock at a corner. */
#include "automatic.h"
#include "drover/base/random.h"
#include "drover/herd/goal.h"

#define STANDOFF 3.0f /* in spacings: the dog stops when a sheep is this near */

static float nearest_sheep(const Flock *flock, Vec2 dog) {
    const Agents *sheep = flock_agents(flock);
    float nearest = INFINITY;
    for (int i = 0; i < sheep->count; i++)
        nearest = fminf(nearest, vec2_length(flock_offset(flock, dog, agents_position(sheep, i))));
    return nearest;
}

/* The bottom left quarter, opposite the sheep. */
Vec2 auto_corner_start(const Flock *flock) {
    const Rules *rules = flock_rules(flock);
    Random random = random_stream(flock_seed(flock), RANDOM_DOG, UINT64_MAX, 0);
    const float x = random_between(&random, 0, rules->width / 2);
    const float y = random_between(&random, rules->height / 2, rules->height);
    return vec2(x, y);
}

/* Behind the flock as seen from the goal, or behind the stray as seen from the flock. */
static Vec2 place_to_stand(const Flock *flock) {
    const Spread spread = goal_spread(flock);
    const Rules *rules = flock_rules(flock);
    const float spacing = rules->spacing;
    if (rules->collects && !spread.gathered)
        return vec2_add_scaled(vec2_add(spread.center, spread.stray), vec2_unit(spread.stray),
                               spacing);
    const Vec2 behind = vec2_unit(flock_offset(flock, goal_of(flock).point, spread.center));
    return vec2_add_scaled(spread.center, behind, spacing * sqrtf((float)rules->count));
}

Vec2 auto_corner_move(const Flock *flock, Vec2 dog) {
    const Rules *rules = flock_rules(flock);
    if (rules->count == 0 || nearest_sheep(flock, dog) < STANDOFF * rules->spacing)
        return vec2(0, 0);
    Random random = random_stream(flock_seed(flock), RANDOM_DOG, flock_steps(flock), 0);
    const Vec2 way = vec2_unit(flock_offset(flock, dog, place_to_stand(flock)));
    const Vec2 wish = vec2_add_scaled(way, random_direction(&random), rules->noise);
    return vec2_scale(vec2_unit(wish), rules->dog_speed);
}
