#include "steering.h"

#include "drover/base/trig.h"

#define ARRIVAL 0.14f /* a waypoint is reached at this share of the field's shorter side */

Vec2 steering_heading(Agent *agent) {
    const Vec2 heading = vec2_unit(agent->velocity);
    return heading.x != 0 || heading.y != 0 ? heading : random_direction(&agent->random);
}

static float inwards(float at, float length, float margin) {
    margin = clamp_float(margin, (float)LENGTH_MIN / 4, length / 4);
    if (at < margin) return 1 - at / margin;
    return length - at < margin ? (length - at) / margin - 1 : 0;
}

Vec2 steering_fence(const World *world, Vec2 point, float margin) {
    const Rules *rules = world->rules;
    if (rules->edges != EDGES_FENCE) return vec2(0, 0);
    return vec2(inwards(point.x, rules->width, margin), inwards(point.y, rules->height, margin));
}

Vec2 steering_route(const World *world, Agent *agent, Vec2 from) {
    const Rules *rules = world->rules;
    float *number = &agent->attributes[agent->attribute_count - 1];
    const Vec2 way = shortest_offset(rules, from, steering_waypoint(world, agent));
    if (vec2_length(way) < ARRIVAL * fminf(rules->width, rules->height))
        *number = (float)(((int)*number + 1) % world->shapes->waypoint_count);
    return vec2_unit(way);
}

Vec2 steering_turn(Vec2 heading, Vec2 wanted, float most) {
    return trig_rotate(heading, clamp_float(trig_angle(heading, wanted), -most, most));
}

void steering_move_hunter(const World *world, Hunter *hunter, Vec2 wanted, float agility) {
    const Vec2 change = vec2_limit(vec2_sub(wanted, hunter->velocity), agility);
    hunter->velocity = vec2_add(hunter->velocity, change);
    hunter->position = ground_travel(world->ground, world->rules->edges, hunter->position,
                                     vec2_add(hunter->position, hunter->velocity));
}
