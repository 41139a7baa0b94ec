#include "drover/flock/pursuit.h"

enum { MIDDLE_PICKS = 1024 };

#define LOWEST_FLIGHT 2.0f

FlockMiddle pursuit_find_middle(const Agents *agents) {
    FlockMiddle middle = {{0, 0, 0}, {0, 0, 0}};
    int picks = 0;
    for (int i = 0; i < agents->count; i += agents->count / MIDDLE_PICKS + 1, picks++) {
        middle.position = vec3_add(middle.position, agents_position3(agents, i));
        middle.velocity = vec3_add(middle.velocity, agents_velocity3(agents, i));
    }
    const float each = 1 / (float)max_int(picks, 1);
    return (FlockMiddle){vec3_scale(middle.position, each), vec3_scale(middle.velocity, each)};
}

void pursuit_fly(Hunter *falcon, Vec3 wanted, float agility) {
    Vec3 velocity = vec3_above(falcon->velocity, falcon->vz);
    velocity = vec3_add(velocity, vec3_limit(vec3_sub(wanted, velocity), agility));
    if (falcon->z + velocity.z < LOWEST_FLIGHT) velocity.z = LOWEST_FLIGHT - falcon->z;
    *falcon = hunter_at(vec3_add(hunter_position3(falcon), velocity), velocity);
}
