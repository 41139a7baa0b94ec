/* Rules that several models share. */
#ifndef FLOCK_STEERING_H
#define FLOCK_STEERING_H

#include "flock/model.h"

/* `wish`, with one rule's weighted pull added, and shown to the inspector. */
static inline Vec2 steering_add(Vec2 wish, const Agent *agent, const char *rule, Vec2 pull,
                                float weight) {
    return vec2_add(wish, agent_pull(agent, rule, vec2_scale(pull, weight)));
}

/* The unit direction of travel; a random one for an agent at rest. */
Vec2 steering_heading(Agent *agent);

/* Away from the dog: of length 1 on top of it, and 0 beyond its radius. */
Vec2 steering_dog(const World *world, const Agent *agent);

/* Inwards: 0 at `margin` from the fence, or a quarter of the field if less, and 1 against it. */
Vec2 steering_fence(const World *world, const Agent *agent, float margin);

/* The unit direction to the agent's waypoint, which moves on to the next once it is reached. The
 * scene must have waypoints. */
Vec2 steering_route(const World *world, Agent *agent);

/* `wish`, with that direction added by `weight` if the scene has waypoints. */
Vec2 steering_follow_route(const World *world, Agent *agent, Vec2 wish, float weight);

/* `heading` turned to `wanted`, or by `most` radians if that is less. */
Vec2 steering_turn(Vec2 heading, Vec2 wanted, float most);

/* Near enough to the standard normal distribution, within six deviations. */
float steering_gaussian(Random *random);

#endif
