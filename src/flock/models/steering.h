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

/* Away from a threat: of length 1 on top of it, and fading to 0 at `reach`. */
static inline Vec2 steering_flee(const Rules *rules, Vec2 point, const Hunter *threat,
                                 float reach) {
    const Vec2 away = shortest_offset(rules, threat->position, point);
    if (vec2_dot(away, away) >= reach * reach) return vec2(0, 0);
    return vec2_scale(vec2_unit(away), 1 - vec2_length(away) / reach);
}

/* Away from the dog: of length 1 on top of it, and 0 beyond its reach. */
static inline Vec2 steering_dog(const World *world, Vec2 point) {
    if (!world->dog) return vec2(0, 0);
    return steering_flee(world->rules, point, world->dog,
                         stance_reach(world->dog->stance, world->rules->dog_radius));
}

/* The velocity that its place in the World's sign asks for, when places move at `speed`. */
static inline Vec2 steering_sign(const World *world, const Agent *agent, float speed) {
    return sign_velocity(world->sign, world->rules, agent->id, agent->position, world->step, speed);
}

/* Inwards: 0 at `margin` from the fence, or a quarter of the field if less, and 1 against it. */
Vec2 steering_fence(const World *world, Vec2 point, float margin);

/* `heading` turned to `wanted`, or by `most` radians if that is less. */
Vec2 steering_turn(Vec2 heading, Vec2 wanted, float most);

/* One step of a predator. Its velocity changes by at most `agility` toward `wanted`. */
void steering_move_hunter(const World *world, Hunter *hunter, Vec2 wanted, float agility);

/* Following the scene's waypoints. While it has any, an agent's last attribute is the number of the
 * one that it is going to. */

static inline bool steering_has_route(const Shapes *shapes) {
    return shapes->waypoint_count > 0;
}

static inline Vec2 steering_waypoint(const World *world, const Agent *agent) {
    return world->shapes->waypoints[(int)agent->attributes[agent->attribute_count - 1]];
}

/* The unit direction from a place to the agent's waypoint, which moves on to the next once that
 * place has reached it. The scene must have waypoints. */
Vec2 steering_route(const World *world, Agent *agent, Vec2 from);

/* `wish`, with that direction added by `weight` if the scene has waypoints. */
static inline Vec2 steering_follow_route(const World *world, Agent *agent, Vec2 wish,
                                         float weight) {
    if (!steering_has_route(world->shapes)) return wish;
    return steering_add(wish, agent, "waypoint", steering_route(world, agent, agent->position),
                        weight);
}

#endif
