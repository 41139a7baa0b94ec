/* Couzin, Krause, James, Ruxton and Franks (2002), in the plane. A fish has three zones round it:
 * it leaves those in the first, swims as those in the second do, and nears those in the third.
 * The width of the second decides between a swarm, a mill and a school. */
#include "drover/base/trig.h"
#include "steering.h"

enum { ORIENTATION, REPULSION, VIEW, TURN, SPEED };

#define FEAR 6.0f         /* the dog's weight at its nearest, where all the flockmates weigh 1 */
#define ROUTE 0.8f        /* a waypoint's */
#define START_SPREAD 0.7f /* the first disc's radius, in repulsions, for each root of the count */
#define FENCE_TURNS 2.0f  /* the fence is felt from this many radii of its tightest turn */

static const Param PARAMS[] = {
    OWN_PARAM("orientation", ORIENTATION, 0, 1000, 6, 0.5, "",
              "width of the zone in which they align"),
    RADIUS_PARAM(21, 1),
    OWN_PARAM("repulsion", REPULSION, 0.01, 1000, 1, 0.1, "",
              "nearer than this, they only turn away"),
    OWN_PARAM("view", VIEW, 1, 360, 270, 10, "deg", "how wide each one sees"),
    OWN_PARAM("turn", TURN, 0.1, 180, 4, 0.5, "deg", "the most that one turns in a step"),
    OWN_PARAM("speed", SPEED, 0.001, 100, 0.3, 0.05, "/step", "how fast each one swims"),
    NOISE_PARAM(3, 0.05, 0.01, "rad", "standard error of the wanted heading"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(100, 10),
    DOG_PARAMS(10, 1, 0.6, 0.1),
    FIELD_PARAMS(64, 32, EDGES_OPEN, 60),
};

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = rules->own[SPEED],
                    .vision = {.blind = (360 - rules->own[VIEW]) * RADIANS_PER_DEGREE,
                               .spacing = rules->own[REPULSION],
                               .push = PUSH_EVEN,
                               .zone = rules->own[REPULSION] + rules->own[ORIENTATION]}};
}

static void start(const World *world, Agent *agent) {
    const Rules *rules = world->rules;
    const float radius = START_SPREAD * rules->own[REPULSION] * sqrtf((float)rules->count);
    const Vec2 middle = vec2(rules->width / 2, rules->height / 2);
    agent->position = vec2_add_scaled(middle, random_in_disc(&agent->random), radius);
    agent->velocity = vec2_scale(agent->velocity, rules->own[SPEED]);
}

/* A unit vector, or zero. Only its direction matters, so the pulls are scaled to match. */
static Vec2 social_wish(const World *world, const Agent *agent, Vec2 heading) {
    const Mates *mates = &agent->mates;
    const bool crowded = mates->push.x != 0 || mates->push.y != 0;
    const Vec2 headings = vec2_add_scaled(heading, mates->velocity, 1 / world->rules->own[SPEED]);
    const float length = vec2_length(vec2_add(headings, mates->bearing));
    const float share = crowded || length == 0 ? 0 : 1 / length;
    const Vec2 repulsion = agent_pull(agent, "repulsion", vec2_unit(mates->push));
    const Vec2 alignment = agent_pull(agent, "alignment", vec2_scale(headings, share));
    const Vec2 attraction = agent_pull(agent, "attraction", vec2_scale(mates->bearing, share));
    return vec2_add(repulsion, vec2_add(alignment, attraction));
}

/* Near enough to the standard normal distribution, within six deviations: the sum of twelve uniform
 * numbers, four from each draw. It needs no logarithm. */
static float random_gaussian(Random *random) {
    uint32_t sum = 0;
    for (int draw = 0; draw < 3; draw++) {
        const uint64_t bits = random_bits(random);
        for (int shift = 0; shift < 64; shift += 16) sum += (uint16_t)(bits >> shift);
    }
    return (float)sum / UINT16_MAX - 6;
}

static void steer(const World *world, Agent *agent) {
    const Rules *rules = world->rules;
    const float speed = rules->own[SPEED], most = rules->own[TURN] * RADIANS_PER_DEGREE;
    const Vec2 heading = steering_heading(agent);
    const Vec2 fence = steering_fence(world, agent->position, FENCE_TURNS * speed / most);
    Vec2 wish = social_wish(world, agent, heading);
    wish = steering_add(wish, agent, "dog", steering_dog(world, agent->position), FEAR);
    wish = steering_add(wish, agent, "fence", fence, FEAR);
    wish = steering_follow_route(world, agent, wish, ROUTE);
    const Vec2 wanted = trig_rotate(wish, rules->noise * random_gaussian(&agent->random));
    agent_pull(agent, "noise", vec2_sub(wanted, wish));
    agent->velocity = vec2_scale(steering_turn(heading, wanted, most), speed);
}

static const Behavior BEHAVIOR = {
    .bounces = true, .traits = traits, .start = start, .steer = steer};

const Model COUZIN_MODEL = {"couzin",  "fish",    PARAM_TABLE(PARAMS),
                            &BEHAVIOR, GOAL_NONE, SPECIES_FISH};
