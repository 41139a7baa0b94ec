/* After FieldOBeasts, by Larry O'Brien and Bruce Eckel (1998). A beast sees only those ahead:
 *
 *   1. It takes their mean speed.
 *   2. It heads for their centre.
 *   3. If the nearest is too close, it takes that one's heading and speed instead.
 *   4. If it sees nobody it is in front, and slows down.
 *
 * Those four alone make small clumps that grind to a halt. Alignment, separation, a least speed and
 * a gradual turn make a herd, and each is a parameter that can be taken away again. */
#include "drover/base/trig.h"
#include "steering.h"

enum { VIEW, ALIGNMENT, SEPARATION, TURN, DECAY, MIN_SPEED, MAX_SPEED, WRAP_SIGHT };

#define FEAR 8.0f        /* the dog's weight at its nearest, where the centre weighs 1 */
#define BOLT 0.05f       /* the share of its top speed that it then gains in a step */
#define ROUTE 1.0f       /* the weight of a waypoint */
#define FENCE_STEPS 8.0f /* the fence is felt from this many steps away */

static const Param PARAMS[] = {
    OWN_PARAM("view", VIEW, 1, 360, 270, 15, "deg", "how wide each one sees"),
    RADIUS_PARAM(100, 10),
    OWN_PARAM("alignment", ALIGNMENT, 0, 10, 2, 0.1, "", "weight of the herd's heading"),
    OWN_PARAM("separation", SEPARATION, 0, 10, 1, 0.1, "", "weight of keeping apart"),
    SPACING_PARAM(0, 1000, 15, 1, "", "it copies a beast nearer than this"),
    OWN_PARAM("turn", TURN, 0, 1, 0.2, 0.05, "", "share of a wanted turn made in a step"),
    OWN_PARAM("decay", DECAY, 0, 1, 0.95, 0.01, "", "share of its speed that a leader keeps"),
    OWN_PARAM("min-speed", MIN_SPEED, 0, 100, 3, 0.5, "/step", "the slowest that one goes"),
    OWN_PARAM("max-speed", MAX_SPEED, 0.001, 100, 20, 1, "/step", "the fastest that one goes"),
    OWN_SWITCH_PARAM("wrap-sight", WRAP_SIGHT, 1, "whether they see across a wrapping edge"),
    NOISE_PARAM(3, 0.05, 0.01, "rad", "the largest random turn in a step"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(50, 10),
    DOG_PARAMS(120, 10, 14, 1),
    FIELD_PARAMS(640, 480, EDGES_WRAP, 40),
};

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = rules->own[MAX_SPEED],
                    .vision = {.blind = (360 - rules->own[VIEW]) * RADIANS_PER_DEGREE,
                               .edge_blind = rules->own[WRAP_SIGHT] == 0,
                               .spacing = rules->spacing,
                               .push = PUSH_FADING,
                               .studies = true}};
}

static void start(const World *world, Agent *agent) {
    const float speed = random_between(&agent->random, 0, world->rules->own[MAX_SPEED]);
    agent->velocity = vec2_scale(agent->velocity, speed);
}

static bool is_following(const Rules *rules, const Mates *mates) {
    return mates->count > 0 && mates->nearest < rules->spacing;
}

static float herd_speed(const Rules *rules, const Agent *agent) {
    const Mates *mates = &agent->mates;
    if (mates->count == 0) return vec2_length(agent->velocity) * rules->own[DECAY];
    return is_following(rules, mates) ? vec2_length(mates->nearest_velocity)
                                      : mates->speed / mates->count;
}

static Vec2 herd_wish(const Rules *rules, const Agent *agent) {
    const Mates *mates = &agent->mates;
    const float follows = is_following(rules, mates) ? 1 : 0;
    const float aligns =
        mates->count > 0 ? (1 - follows) * rules->own[ALIGNMENT] / mates->count : 0;
    Vec2 wish = agent_pull(agent, "cohesion", vec2_scale(vec2_unit(mates->offset), 1 - follows));
    wish = steering_add(wish, agent, "alignment", mates->heading, aligns);
    wish = steering_add(wish, agent, "nearest", vec2_unit(mates->nearest_velocity), follows);
    return steering_add(wish, agent, "separation", mates->push, rules->own[SEPARATION]);
}

static void steer(const World *world, Agent *agent) {
    const Rules *rules = world->rules;
    const float fastest = rules->own[MAX_SPEED];
    const Vec2 dog = steering_dog(world, agent->position);
    const Vec2 fence =
        steering_fence(world, agent->position, FENCE_STEPS * vec2_length(agent->velocity));
    Vec2 wish = herd_wish(rules, agent);
    wish = steering_add(wish, agent, "dog", dog, FEAR);
    wish = steering_add(wish, agent, "fence", fence, FEAR);
    wish = steering_follow_route(world, agent, wish, ROUTE);

    const Vec2 heading = steering_heading(agent);
    const float error = random_between(&agent->random, -rules->noise, rules->noise);
    const float turn = rules->own[TURN] * trig_angle(heading, wish) + error;
    const float speed = herd_speed(rules, agent) + BOLT * fastest * vec2_length(dog);
    agent->velocity =
        vec2_scale(trig_rotate(heading, turn),
                   clamp_float(speed, fminf(rules->own[MIN_SPEED], fastest), fastest));
}

static const Behavior BEHAVIOR = {
    .bounces = true, .traits = traits, .start = start, .steer = steer};

const Model BEASTS_MODEL = {"beasts",  "beasts",  PARAM_TABLE(PARAMS),
                            &BEHAVIOR, GOAL_NONE, SPECIES_BEAST};
