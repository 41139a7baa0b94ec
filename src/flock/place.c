#include "place.h"

enum { TRIES = 24 };

/* Agents added at one point are spread by this share of the field, or they might never part. */
#define JITTER 0.005f

static bool on_field(const Rules *rules, Vec2 point) {
    return point.x >= 0 && point.x < rules->width && point.y >= 0 && point.y < rules->height;
}

static bool in_solid(const World *world, Vec2 point) {
    Contact contact;
    return ground_nearest(world->ground, point, 0, &contact);
}

static bool is_free(const World *world, Vec2 point) {
    if (on_field(world->rules, point)) return ground_is_free(world->ground, point);
    return world->rules->edges == EDGES_OPEN && !in_solid(world, point);
}

static bool make_free(const World *world, Vec2 *point) {
    if (is_free(world, *point)) return true;
    if (!ground_nearest_free(world->ground, *point, point)) return false;
    point->x = fminf(point->x, nextafterf(world->rules->width, 0));
    point->y = fminf(point->y, nextafterf(world->rules->height, 0));
    return true;
}

static void draw_start(const World *world, const Behavior *behavior, Agent *agent,
                       const Vec2 *near) {
    const Rules *rules = world->rules;
    agent->position.x = random_between(&agent->random, 0, rules->width);
    agent->position.y = random_between(&agent->random, 0, rules->height);
    agent->velocity = random_direction(&agent->random);
    if (behavior->start) behavior->start(world, agent);
    if (!near) return;
    const float jitter = JITTER * fminf(rules->width, rules->height);
    agent->position = vec2_add_scaled(*near, random_in_disc(&agent->random), jitter);
}

bool place_agent(const World *world, const Behavior *behavior, int index, const Vec2 *near) {
    Agent agent = {.id = (uint32_t)index};
    agent.random = random_stream(world->seed, RANDOM_PLACE, world->step, agent.id);
    Vec2 free_near = near ? *near : vec2(0, 0);
    if (near && !make_free(world, &free_near)) return false;
    for (int i = 0; i < TRIES && (i == 0 || !is_free(world, agent.position)); i++)
        draw_start(world, behavior, &agent, near ? &free_near : NULL);
    if (!make_free(world, &agent.position)) return false;

    const Agents *agents = world->agents;
    agents->x[index] = agent.position.x;
    agents->y[index] = agent.position.y;
    agents->vx[index] = agent.velocity.x;
    agents->vy[index] = agent.velocity.y;
    agents->id[index] = agent.id;
    agent_keep_fields(&agent, agents, index);
    return true;
}

static float wrapped(float at, float length) {
    const float rest = fmodf(at, length);
    return rest < 0 ? rest + length : rest;
}

/* Wrapping, even for a fence, keeps the shape of a flock that had left the field. */
Vec2 place_within_edges(const World *world, Vec2 point) {
    const Rules *rules = world->rules;
    if (rules->edges == EDGES_OPEN || on_field(rules, point)) return point;
    point = vec2(wrapped(point.x, rules->width), wrapped(point.y, rules->height));
    make_free(world, &point);
    return point;
}
