/* Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995): the least that makes a flock. Each particle
 * takes the mean heading of those near it, with an error, and moves at a fixed speed. */
#include "drover/base/trig.h"
#include "steering.h"

enum { SPEED };

#define FEAR 2.0f  /* the dog's weight at its nearest, where all the flockmates weigh 1 */
#define ROUTE 0.2f /* a waypoint's */

static const Param PARAMS[] = {
    NOISE_PARAM(6.3, 1, 0.1, "rad", "the whole width of the error in a heading"),
    RADIUS_PARAM(1, 0.1),
    OWN_PARAM("speed", SPEED, 0.001, 100, 0.03, 0.005, "/step", "how fast each one moves"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(400, 50),
    DOG_PARAMS(1.5, 0.1, 0.1, 0.01),
    FIELD_PARAMS(10, 10, EDGES_WRAP, 60),
};

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = rules->own[SPEED]};
}

static void start(const World *world, Agent *agent) {
    agent->velocity = vec2_scale(agent->velocity, world->rules->own[SPEED]);
}

static void steer(const World *world, Agent *agent) {
    const Rules *rules = world->rules;
    const Vec2 mean = vec2_unit(vec2_add(agent->velocity, agent->mates.velocity));
    const Vec2 alignment = agent_pull(agent, "alignment", mean);
    const Vec2 wish =
        steering_add(alignment, agent, "dog", steering_dog(world, agent->position), FEAR);
    agent->velocity = steering_follow_route(world, agent, wish, ROUTE);

    const Vec2 wanted = steering_heading(agent);
    const Vec2 heading = trig_rotate(wanted, rules->noise * (random_unit(&agent->random) - 0.5f));
    agent_pull(agent, "noise", vec2_sub(heading, wanted));
    agent->velocity = vec2_scale(heading, rules->own[SPEED]);
}

static const Behavior BEHAVIOR = {
    .bounces = true, .moves_first = true, .traits = traits, .start = start, .steer = steer};

const Model VICSEK_MODEL = {"vicsek",  "particles", PARAM_TABLE(PARAMS),
                            &BEHAVIOR, GOAL_NONE,   SPECIES_PARTICLE};
