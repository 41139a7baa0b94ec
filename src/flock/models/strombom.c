/* The sheep of Strömbom, Mann, Wilson, Hailes, Morton, Sumpter and King (2014). They graze until
 * the dog comes near, and then run from it and into the middle of their neighbours. */
#include "steering.h"

enum { COHESION, SEPARATION, INERTIA, SPEED, GRAZING };
enum { FRIGHT }; /* an attribute: 1 near the dog, and otherwise 0 */

/* A sheep that stands still keeps this share of its speed, so as to remember which way it faces. */
#define STANDING 1e-6f

static const Param PARAMS[] = {
    NEIGHBORS_PARAM(0),
    OWN_PARAM("cohesion", COHESION, 0, 10, 1.05, 0.05, "", "weight of the neighbours' centre"),
    OWN_PARAM("separation", SEPARATION, 0, 10, 2, 0.1, "", "weight of keeping apart"),
    SPACING_PARAM(0.01, 1000, 2, 0.1, "", "they step apart when nearer than this"),
    OWN_PARAM("inertia", INERTIA, 0, 10, 0.5, 0.1, "", "weight of the way it already faces"),
    NOISE_PARAM(10, 0.3, 0.05, "", "weight of chance, for sheep and dog"),
    OWN_PARAM("grazing", GRAZING, 0, 1, 0.05, 0.01, "", "chance that a calm sheep takes a step"),
    OWN_PARAM("speed", SPEED, 0.001, 100, 1, 0.1, "/step", "the length of a sheep's step"),
    CHOICE_PARAM("collect", Rules, collects, SWITCH_WORDS, 1, 1,
                 "the automatic dog brings back lone sheep"),
    RADIUS_PARAM(300, 10),
    COUNT_PARAM(100, 10),
    DOG_PARAMS(65, 5, 1.5, 0.1),
    FIELD_PARAMS(150, 150, EDGES_OPEN, 30),
};

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = rules->own[SPEED],
                    .vision = {.spacing = rules->spacing, .push = PUSH_EVEN}};
}

/* In the top right quarter. */
static void start(const World *world, Agent *agent) {
    agent->position = vec2((world->rules->width + agent->position.x) / 2, agent->position.y / 2);
    agent->velocity = vec2_scale(agent->velocity, STANDING * world->rules->own[SPEED]);
}

static void steer(const World *world, Agent *agent) {
    const float *own = world->rules->own;
    const Mates *mates = &agent->mates;
    const Vec2 dog = steering_dog(world, agent->position), heading = steering_heading(agent);
    const float alarm = dog.x != 0 || dog.y != 0 ? 1 : 0;
    const bool crowded = mates->push.x != 0 || mates->push.y != 0;
    const bool roams = random_unit(&agent->random) < own[GRAZING] && !crowded;
    const float chance = alarm > 0 ? world->rules->noise : (float)roams;

    Vec2 wish = agent_pull(agent, "inertia", vec2_scale(vec2_unit(heading), alarm * own[INERTIA]));
    wish = steering_add(wish, agent, "cohesion", vec2_unit(mates->offset), alarm * own[COHESION]);
    wish = steering_add(wish, agent, "separation", vec2_unit(mates->push), own[SEPARATION]);
    wish = steering_add(wish, agent, "dog", vec2_unit(dog), 1);
    wish = steering_add(wish, agent, "noise", vec2_unit(random_direction(&agent->random)), chance);
    wish = steering_follow_route(world, agent, wish, (1 - alarm) * (float)roams);

    const bool stands = wish.x == 0 && wish.y == 0;
    const Vec2 step = stands ? vec2_scale(heading, STANDING) : vec2_unit(wish);
    agent->velocity = vec2_scale(step, own[SPEED]);
    agent->attributes[FRIGHT] = alarm;
}

static const Behavior BEHAVIOR = {
    .attributes = {[FRIGHT] = ATTRIBUTE_FRIGHT}, .traits = traits, .start = start, .steer = steer};

const Model STROMBOM_MODEL = {"strombom", "sheep",     PARAM_TABLE(PARAMS),
                              &BEHAVIOR,  GOAL_CORNER, SPECIES_SHEEP};
