#include "wild_falcons.h"

#include "drover/flock/pursuit.h"

enum {
    BOUT_STEPS = 14 * STEPS_A_SECOND,
    ATTACK_STEPS = 8 * STEPS_A_SECOND,
    STOOP_STEPS = ATTACK_STEPS / 2
};

enum { QUARRY_SLICES = 4, QUARRY_PICKS = 32 };

#define FALCON_SPEED 1.9f     /* times the birds' cruising speed */
#define FALCON_CLIMBING 0.7f  /* as a share of that */
#define FALCON_AGILITY 0.022f /* the most that its velocity changes in a step, likewise */
#define FALCON_STANDOFF 45.0f /* from the middle of the flock, between bouts */

static Vec3 waiting_place(const World *world, const Prey *prey, uint64_t bout, int falcon) {
    Random random = random_stream(world->seed, RANDOM_HAWK, bout, (uint32_t)(FALCONS_MAX + falcon));
    return vec3_add_scaled(prey->middle, vec3_above(random_direction(&random), 0.6f),
                           FALCON_STANDOFF * prey->size);
}

/* The birds are sorted by place, so a fixed range of the arrays is one slice of the flock. */
static Vec3 quarry(const World *world, uint64_t stoop, int falcon) {
    const Agents *agents = world->agents;
    Random random = random_stream(world->seed, RANDOM_HAWK, stoop, (uint32_t)falcon);
    const int slice = agents->count / QUARRY_SLICES,
              first = slice * random_below(&random, QUARRY_SLICES);
    Vec3 sum = {0, 0, 0};
    for (int pick = 0; pick < QUARRY_PICKS; pick++)
        sum = vec3_add(sum, agents_position3(agents, first + slice * pick / QUARRY_PICKS));
    return vec3_scale(sum, 1.0f / QUARRY_PICKS);
}

void wild_falcons_start(Hunter *falcons, const World *world, const Prey *prey) {
    for (int i = 0; i < FALCONS_MAX; i++)
        falcons[i] = hunter_at(waiting_place(world, prey, 0, i), vec3(0, 0, 0));
}

void wild_falcons_fly(Hunter *falcons, int count, const World *world, const Prey *prey) {
    const float top_speed = FALCON_SPEED * prey->speed;
    for (int i = 0; i < count; i++) {
        const uint64_t clock = world->step + (uint64_t)(i * BOUT_STEPS / count);
        const bool attacking = clock % BOUT_STEPS < ATTACK_STEPS && world->agents->count > 0;
        const Vec3 aim = attacking ? quarry(world, clock / STOOP_STEPS, i)
                                   : waiting_place(world, prey, clock / BOUT_STEPS + 1, i);
        const Vec3 way = prey->left_alone ? vec3(i % 2 ? 1 : -1, 0, 0.2f)
                                          : vec3_unit(vec3_sub(aim, hunter_position3(&falcons[i])));
        const float speed = attacking ? top_speed : FALCON_CLIMBING * top_speed;
        pursuit_fly(&falcons[i], vec3_scale(way, speed), FALCON_AGILITY * top_speed);
    }
}
