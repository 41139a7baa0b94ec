/* A flock that follows the user's own rule. Each step an agent works out the formula from what it
 * senses, turns toward the result as far as it may, errs a little, and moves along its new heading.
 * Only what the formulas use is sensed. */
#include "drover/base/trig.h"
#include "drover/base/warning.h"
#include "steering.h"

enum { TURN, SPEED, VIEW };
enum { MARKED, UNDEFINED }; /* attributes */
enum { HEADING, SEPARATION, ALIGNMENT, COHESION, DOG, GOAL, RANDOM, MATES, CROWDED, ID, INPUTS };

#define ANY_TURN 180

static const FormulaInput NAMES[INPUTS] = {
    {"heading", FORMULA_VECTOR, "its own direction"},
    {"separation", FORMULA_VECTOR, "away from those within the spacing"},
    {"alignment", FORMULA_VECTOR, "along the summed headings of its flockmates and itself"},
    {"cohesion", FORMULA_VECTOR, "toward its flockmates' centre"},
    {"dog", FORMULA_VECTOR, "away from a dog within the dog-radius"},
    {"goal", FORMULA_VECTOR, "toward its waypoint"},
    {"random", FORMULA_VECTOR, "a new direction each step"},
    {"mates", FORMULA_NUMBER, "how many flockmates it has"},
    {"crowded", FORMULA_NUMBER, "1 if any is within the spacing"},
    {"id", FORMULA_NUMBER, "its own number, from 0"},
};

const FormulaLanguage STEER_LANGUAGE = {NAMES, INPUTS, FORMULA_VECTOR};
const FormulaLanguage MARK_LANGUAGE = {NAMES, INPUTS, FORMULA_NUMBER};

static const Param PARAMS[] = {
    NOISE_PARAM(6.3, 0.1, 0.05, "rad", "the whole width of the error in a heading"),
    OWN_PARAM("turn", TURN, 0, ANY_TURN, 8, 1, "deg", "the most that one turns in a step"),
    OWN_PARAM("speed", SPEED, 0.001, 100, 0.3, 0.05, "/step", "how fast each one moves"),
    RADIUS_PARAM(6, 0.5),
    SPACING_PARAM(0, 1000, 1.5, 0.1, "", "any nearer, and it is crowded"),
    OWN_PARAM("view", VIEW, 1, 360, 360, 10, "deg", "how wide each one sees"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(300, 50),
    DOG_PARAMS(15, 1, 0.6, 0.1),
    FIELD_PARAMS(160, 90, EDGES_WRAP, 60),
};

static bool uses(const Rules *rules, int input) {
    return (rules->steer.inputs_used | rules->mark.inputs_used) >> input & 1;
}

static Traits traits(const Rules *rules) {
    const bool keeps_apart = uses(rules, SEPARATION) || uses(rules, CROWDED);
    return (Traits){.top_speed = rules->own[SPEED],
                    .vision = {.blind = (360 - rules->own[VIEW]) * RADIANS_PER_DEGREE,
                               .spacing = keeps_apart ? rules->spacing : 0,
                               .push = PUSH_EVEN}};
}

static void start(const World *world, Agent *agent) {
    agent->velocity = vec2_scale(agent->velocity, world->rules->own[SPEED]);
}

static FormulaValue direction_of(Vec2 v) {
    const Vec2 unit = vec2_unit(v);
    return (FormulaValue){unit.x, unit.y};
}

/* It is the centre of those that it sees that must reach the waypoint. A few who lead a wide group
 * then go on to the next together, and do not pull against each other. */
static Vec2 way_to_goal(const World *world, Agent *agent) {
    const Vec2 position = agent->position;
    const Vec2 waypoint = steering_waypoint(world, agent);
    agent->position = vec2_add_scaled(position, agent->mates.offset, 1 / (agent->mates.count + 1));
    steering_route(world, agent);
    agent->position = position;
    return shortest_offset(world->rules, position, waypoint);
}

static void sense_inputs(const World *world, Agent *agent, Vec2 heading,
                         FormulaValue inputs[INPUTS]) {
    const Rules *rules = world->rules;
    const Mates *mates = &agent->mates;
    inputs[HEADING] = (FormulaValue){heading.x, heading.y};
    if (uses(rules, SEPARATION)) inputs[SEPARATION] = direction_of(mates->push);
    if (uses(rules, ALIGNMENT))
        inputs[ALIGNMENT] = direction_of(vec2_add(agent->velocity, mates->velocity));
    if (uses(rules, COHESION)) inputs[COHESION] = direction_of(mates->offset);
    if (uses(rules, DOG)) inputs[DOG] = direction_of(steering_dog(world, agent));
    if (uses(rules, GOAL) && steering_has_route(world->shapes))
        inputs[GOAL] = direction_of(way_to_goal(world, agent));
    if (uses(rules, RANDOM)) inputs[RANDOM] = direction_of(random_in_disc(&agent->random));
    inputs[MATES].x = mates->count;
    inputs[CROWDED].x = mates->push.x != 0 || mates->push.y != 0;
    inputs[ID].x = agent->id;
}

/* Only the wish's direction matters, so it and its terms are measured against its longer part.
 * That brings any double within a float's range. */
static Vec2 relative_to(FormulaValue v, FormulaValue wish) {
    const double size = fabs(wish.x) > fabs(wish.y) ? fabs(wish.x) : fabs(wish.y);
    if (size == 0) return vec2(0, 0);
    return vec2((float)clamp_double(v.x / size, -1e9, 1e9),
                (float)clamp_double(v.y / size, -1e9, 1e9));
}

/* The terms are scaled so that they sum to a unit vector. */
static void explain(const Rules *rules, const Agent *agent, const FormulaValue *inputs,
                    FormulaValue wish) {
    FormulaTerm terms[FORMULA_INPUTS_MAX + 1];
    const int count = formula_terms(&rules->steer, &STEER_LANGUAGE, inputs, terms);
    const float length = fmaxf(1, vec2_length(relative_to(wish, wish)));
    for (int i = 0; i < count; i++)
        agent_pull(agent, terms[i].name, vec2_scale(relative_to(terms[i].value, wish), 1 / length));
}

static void steer(const World *world, Agent *agent) {
    const Rules *rules = world->rules;
    Vec2 heading = steering_heading(agent);
    FormulaValue inputs[INPUTS] = {{0}};
    sense_inputs(world, agent, heading, inputs);

    bool undefined = false;
    const FormulaValue wish = formula_evaluate(&rules->steer, inputs, &undefined);
    agent->attributes[MARKED] =
        rules->mark.node_count > 0 && formula_evaluate(&rules->mark, inputs, &undefined).x != 0;
    agent->attributes[UNDEFINED] = undefined;
    if (agent->insight) explain(rules, agent, inputs, wish);

    const Vec2 wanted = relative_to(wish, wish);
    if (rules->own[TURN] < ANY_TURN)
        heading = steering_turn(heading, wanted, rules->own[TURN] * RADIANS_PER_DEGREE);
    else if (wanted.x != 0 || wanted.y != 0)
        heading = vec2_unit(wanted);
    const Vec2 erred = trig_rotate(heading, rules->noise * (random_unit(&agent->random) - 0.5f));
    agent_pull(agent, "noise", vec2_sub(erred, heading));
    agent->velocity = vec2_scale(erred, rules->own[SPEED]);
}

/* The state is whether the warning has been given. */
static void warn_if_undefined(const World *world, void *state) {
    bool *warned = state;
    const float *undefined = world->agents->attributes[UNDEFINED];
    for (int i = 0; !*warned && i < world->agents->count; i++)
        if (undefined[i] != 0) {
            *warned = true;
            warning_add(
                "the flock's formula gave a value that is not finite, which counts as zero");
        }
}

static const Behavior BEHAVIOR = {
    .attributes = {[MARKED] = ATTRIBUTE_MARKED, [UNDEFINED] = ATTRIBUTE_PRIVATE},
    .bounces = true,
    .follows_formula = true,
    .traits = traits,
    .start = start,
    .steer = steer,
    .state_size = sizeof(bool),
    .refresh_state = warn_if_undefined};

const Model FORMULA_MODEL = {"formula", "agents",  PARAM_TABLE(PARAMS),
                             &BEHAVIOR, GOAL_NONE, SPECIES_PARTICLE};
