/* A hawk's life is bouts. In each it cruises off to one side, and then chases a single bird. It
 * turns too slowly to follow a swerve, so it carves through the flock and comes round again. */
#include "hawks.h"

#include "agents.h"

enum { BOUT_STEPS = 540, CRUISE_STEPS = 200 };

#define CRUISING_SPEED 0.6f /* as a share of its fastest */
#define AGILITY 0.035f      /* the most that its velocity changes in a step, likewise */

static Vec2 somewhere(const Rules *rules, Random *random) {
    const float x = random_between(random, 0, rules->width);
    const float y = random_between(random, 0, rules->height);
    return vec2(x, y);
}

Hunter hawk_start(const World *world, int number) {
    Random random = random_stream(world->seed, RANDOM_HAWK, UINT64_MAX, (uint32_t)number);
    Hunter hawk = {somewhere(world->rules, &random), vec2(0, 0)};
    hawk.position.y = 0;
    ground_nearest_free(world->ground, hawk.position, &hawk.position);
    return hawk;
}

static Vec2 wished_velocity(const World *world, int number) {
    const uint64_t clock = world->step + (uint64_t)(number * BOUT_STEPS / world->traits->hawks);
    Random random = random_stream(world->seed, RANDOM_HAWK, clock / BOUT_STEPS, (uint32_t)number);
    const Agents *agents = world->agents;
    Vec2 aim = somewhere(world->rules, &random);
    float speed = world->traits->hawk_speed * CRUISING_SPEED;
    if (clock % BOUT_STEPS >= CRUISE_STEPS && agents->count > 0) {
        const uint32_t target = (uint32_t)random_below(&random, agents->count);
        aim = agents_position(agents, agents_find(agents, target));
        speed = world->traits->hawk_speed;
    }
    const Vec2 way = shortest_offset(world->rules, world->hawks[number].position, aim);
    return vec2_scale(vec2_unit(way), speed);
}

Hunter hawk_fly(const World *world, int number) {
    Hunter hawk = world->hawks[number];
    const float fastest = world->traits->hawk_speed;
    const Vec2 change = vec2_sub(wished_velocity(world, number), hawk.velocity);
    hawk.velocity = vec2_add(hawk.velocity, vec2_limit(change, AGILITY * fastest));
    hawk.position = ground_travel(world->ground, world->rules->edges, hawk.position,
                                  vec2_add(hawk.position, hawk.velocity));
    return hawk;
}
