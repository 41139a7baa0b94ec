/* Where agents begin. */
#include "batch.h"
#include "core.h"

enum { TRIES = 24 };

/* Agents added at one point are spread by this share of the field, or they might never part. */
#define JITTER 0.005f

static bool on_field(const Rules *rules, Vec2 point) {
    return point.x >= 0 && point.x < rules->width && point.y >= 0 && point.y < rules->height;
}

static bool in_solid(const Flock *flock, Vec2 point) {
    Contact contact;
    return ground_nearest(flock->ground, point, 0, &contact);
}

static bool is_free(const Flock *flock, Vec2 point) {
    if (on_field(&flock->rules, point)) return ground_is_free(flock->ground, point);
    return flock->rules.edges == EDGES_OPEN && !in_solid(flock, point);
}

static bool make_free(const Flock *flock, Vec2 *point) {
    if (is_free(flock, *point)) return true;
    if (!ground_nearest_free(flock->ground, *point, point)) return false;
    point->x = fminf(point->x, nextafterf(flock->rules.width, 0));
    point->y = fminf(point->y, nextafterf(flock->rules.height, 0));
    return true;
}

static void draw_start(const Flock *flock, const World *world, Agent *agent, const Vec2 *near) {
    const Rules *rules = &flock->rules;
    agent->position.x = random_between(&agent->random, 0, rules->width);
    agent->position.y = random_between(&agent->random, 0, rules->height);
    agent->velocity = random_direction(&agent->random);
    if (flock->model->behavior->start) flock->model->behavior->start(world, agent);
    if (!near) return;
    const float jitter = JITTER * fminf(rules->width, rules->height);
    agent->position = vec2_add_scaled(*near, random_in_disc(&agent->random), jitter);
}

bool place_agent(Flock *flock, const World *world, int index, const Vec2 *near) {
    Agent agent = {.id = (uint32_t)index};
    agent.random = random_stream(flock->seed, RANDOM_PLACE, flock->steps, agent.id);
    Vec2 free_near = near ? *near : vec2(0, 0);
    if (near && !make_free(flock, &free_near)) return false;
    for (int i = 0; i < TRIES && (i == 0 || !is_free(flock, agent.position)); i++)
        draw_start(flock, world, &agent, near ? &free_near : NULL);
    if (!make_free(flock, &agent.position)) return false;

    const Agents *agents = &flock->agents;
    agents->x[index] = agent.position.x;
    agents->y[index] = agent.position.y;
    agents->vx[index] = agent.velocity.x;
    agents->vy[index] = agent.velocity.y;
    agents->id[index] = agent.id;
    agent_keep_extras(&agent, agents, index);
    return true;
}

static float wrapped(float at, float length) {
    const float rest = fmodf(at, length);
    return rest < 0 ? rest + length : rest;
}

/* Wrapping, even for a fence, keeps the shape of a flock that had left the field. */
static Vec2 brought_back(const Flock *flock, Vec2 point) {
    const Rules *rules = &flock->rules;
    if (on_field(rules, point)) return point;
    point = vec2(wrapped(point.x, rules->width), wrapped(point.y, rules->height));
    make_free(flock, &point);
    return point;
}

void place_within_edges(Flock *flock) {
    if (flock->rules.edges == EDGES_OPEN) return;
    const Agents *agents = &flock->agents;
    for (int i = 0; i < agents->count; i++) {
        const Vec2 point = brought_back(flock, agents_position(agents, i));
        agents->x[i] = point.x;
        agents->y[i] = point.y;
    }
    for (int i = 0; i < HAWKS_MAX; i++)
        flock->hawks[i].position = brought_back(flock, flock->hawks[i].position);
}
