/* Sheep, after a herding game written for the University of Minnesota's CSCI 5611.
 *
 * A sheep has a heading and a gait, and chooses them apart. The rules' pulls turn the heading, but
 * only as fast as it is walking, so one that stands to graze does not fidget. The gait follows a
 * slow round of grazing and walking that neighbours roughly share, and fright overrides it. */
#include "model.h"

enum {
    COHESION,
    ALIGNMENT,
    SEPARATION,
    SPACING,
    SPEED,
    BOLT,
    ALARM,
    CALMING,
    GRAZING,
    LONGING,
    START_X,
    START_Y,
    START_RADIUS
};

static const Param ROWS[] = {
    OWN_PARAM("cohesion", COHESION, 0, 10, 2, 0.1, "", "the pull towards those in sight"),
    OWN_PARAM("alignment", ALIGNMENT, 0, 10, 1, 0.1, "", "the urge to go their way"),
    OWN_PARAM("separation", SEPARATION, 0, 10, 3, 0.1, "", "the push from those too near"),
    OWN_PARAM("grazing", GRAZING, 0, 1, 0.5, 0.05, "", "the share of calm time spent grazing"),
    OWN_PARAM("alarm", ALARM, 0, 0.95, 0.65, 0.05, "", "the share of a fright that is passed on"),
    OWN_PARAM("calming", CALMING, 0.001, 1, 0.02, 0.002, "/step", "how fast a fright fades"),
    OWN_PARAM("longing", LONGING, 0, 10, 1, 0.1, "", "the pull of a full pen on the last strays"),
    OWN_PARAM("speed", SPEED, 0.001, 1000, 0.9, 0.1, "/step", "how fast they walk"),
    OWN_PARAM("flee-speed", BOLT, 0.001, 1000, 3, 0.1, "/step", "how fast they bolt"),
    OWN_PARAM("spacing", SPACING, LENGTH_MIN, LENGTH_MAX, 16, 1, "",
              "the room that each one wants"),
    RADIUS_PARAM(55, 5),
    NOISE_PARAM(10, 0.3, 0.05, "", "the pull of each one's own whims"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(1100, 50),
    DOG_PARAMS(220, 10, 10, 0.5),
    FIELD_PARAMS(1600, 900, EDGES_FENCE, 60),
    OWN_PARAM("start-radius", START_RADIUS, 0, LENGTH_MAX, 0, 0, "",
              "of the disc they start in; 0 for anywhere"),
    OWN_PARAM("start-x", START_X, 0, LENGTH_MAX, 0, 0, "",
              "the centre of that disc, from the left"),
    OWN_PARAM("start-y", START_Y, 0, LENGTH_MAX, 0, 0, "", "the centre of that disc, from the top"),
};

/* Lengths, in sight radii. */
#define FENCE_BERTH 1.4f /* room for the dog to get behind */
#define WALL_BERTH 0.8f
#define PATCH_SIZE 14.0f /* of the pattern of grazing and walking */

/* Times, in steps. */
#define ROUND_STEPS 840 /* of grazing and walking on */
#define WHIM_STEPS 200
#define GATHER_STEPS 300 /* at the start, before any grazes */
#define REST_STEPS 1200  /* in the pen, between strolls */

#define STANDING 0.002f /* of walking speed: never quite zero, since velocity is the heading too   \
                         */
#define TEMPER 0.22f    /* the spread of their places in the round: leaders, and stragglers */
#define TURN_WALKING 0.06f
#define TURN_BOLTING 0.16f
#define GAIT_EASE 0.08f
#define STARTLE 2.2f /* times the dog's closeness is the fright that it gives */
#define STARTLE_EASE 0.25f
#define DOG_PULL 3.0f
#define WALL_PULL 4.0f
#define GATE_DRAW 3.0f
#define GATE_SHY 0.5f
#define GATE_REACH 1.0f
#define LONGING_FROM 0.8f /* the share penned at which the rest begin to miss them */

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = fmaxf(rules->own[SPEED], rules->own[BOLT]),
                    .spacing = rules->own[SPACING],
                    .push = PUSH_FADING};
}

static float unit_clamp(float value) {
    return clamp_float(value, 0, 1);
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* Up from 0 to 1 and down again, once for each 1 of `phase`. */
static float zigzag(float phase) {
    return 2 * fabsf(phase - floorf(phase + 0.5f));
}

/* A stream that stays the same for `steps` at a time. Each sheep's changes at its own moment. */
static Random bout(const World *world, const Agent *sheep, uint64_t steps) {
    const uint64_t number = (world->step + sheep->id * 7919ull) / steps;
    return random_stream(world->seed, RANDOM_TEMPER, number, sheep->id);
}

/* From 0 to 1, spread evenly over any run of ids. */
static float spread_by_id(uint32_t id, uint32_t stride) {
    return (float)((id * stride + 0x80000000u) >> 8) * 0x1p-24f;
}

static void take_fright(const World *world, Agent *sheep, float dog_closeness) {
    const float *own = world->rules->own;
    const float cause =
        fmaxf(unit_clamp(STARTLE * dog_closeness), own[ALARM] * sheep->mates.most_fright);
    const float faded = sheep->fright * (1 - own[CALMING]);
    sheep->fright = cause > faded ? mix(sheep->fright, cause, STARTLE_EASE) : faded;
    if (sheep->fright < 0.001f) sheep->fright = 0;
}

/* How far into a berth of that width something at `distance` is, from 0 to 1. */
static float intrusion(float distance, float berth) {
    return unit_clamp(1 - distance / berth);
}

/* On an open field the same pull starts at the edge, and keeps them from straying for ever. */
static Vec2 fence_pull(const Rules *rules, Vec2 at) {
    if (rules->edges == EDGES_WRAP) return vec2(0, 0);
    const float berth = FENCE_BERTH * rules->radius;
    const float slack = rules->edges == EDGES_OPEN ? berth : 0;
    return vec2(intrusion(at.x + slack, berth) - intrusion(rules->width - at.x + slack, berth),
                intrusion(at.y + slack, berth) - intrusion(rules->height - at.y + slack, berth));
}

/* Away from the nearest solid, and along it the way that the sheep is already inclined. */
static Vec2 solid_pull(const World *world, Vec2 at, Vec2 heading) {
    const float berth = WALL_BERTH * world->rules->radius;
    Contact contact;
    if (!ground_nearest(world->ground, at, berth, &contact)) return vec2(0, 0);
    const Vec2 along = vec2_across(contact.away);
    const float head_on = unit_clamp(-vec2_dot(heading, contact.away));
    const Vec2 pull =
        vec2_add_scaled(contact.away, along, copysignf(head_on, vec2_dot(heading, along)));
    return vec2_scale(pull, intrusion(contact.distance, berth));
}

/* In through the gate from the ground before it, and round the pen's corners from elsewhere. */
static Vec2 way_to_gate(const Pen *pen, Vec2 at) {
    const Vec2 outward = pen_outward(pen), across = vec2_across(outward);
    const Vec2 offset = vec2_sub(at, pen_gate(pen));
    const float before = vec2_dot(offset, outward), aside = vec2_dot(offset, across);
    const float breadth = fabsf(across.x) * pen->width + fabsf(across.y) * pen->height;
    if (before <= 0)
        return fabsf(aside) > breadth / 2 ? outward : vec2_scale(across, copysignf(1, aside));
    return vec2_unit(vec2_add_scaled(vec2_scale(offset, -1), outward, -pen->gate_width / 4));
}

/* From 0 to 1: how squarely a sheep stands before the gate. */
static float gate_closeness(const World *world, Vec2 at) {
    const Pen *pen = &world->shapes->pen;
    const Vec2 offset = vec2_sub(at, pen_gate(pen));
    if (!world->shapes->has_pen || vec2_dot(offset, pen_outward(pen)) < 0) return 0;
    const float reach = GATE_REACH * (pen->gate_width / 2 + 2 * world->rules->radius);
    return unit_clamp(2 * intrusion(vec2_length(offset), reach));
}

static float longing(const World *world) {
    const float penned = (float)world->penned / (float)world->agents->count;
    return world->rules->own[LONGING] * unit_clamp((penned - LONGING_FROM) / (1 - LONGING_FROM));
}

/* A calm sheep is shy of the gate, a frightened one takes it for a way out, and the last few go
 * looking for it. */
static Vec2 gate_pull(const World *world, const Agent *sheep, float closeness) {
    if (!world->shapes->has_pen) return vec2(0, 0);
    const float missing = longing(world);
    const float lure = mix(-GATE_SHY, GATE_DRAW, unit_clamp(2 * sheep->fright + missing));
    const float pull = closeness * lure + missing;
    if (pull == 0) return vec2(0, 0);
    return vec2_scale(way_to_gate(&world->shapes->pen, sheep->position), pull);
}

/* From 0, grazing, to 1, walking. */
static float restlessness(const World *world, const Agent *sheep) {
    const float patch = PATCH_SIZE * world->rules->radius;
    const float place = zigzag(sheep->position.x / patch) + zigzag(sheep->position.y / patch);
    const float phase = (float)(world->step % ROUND_STEPS) / ROUND_STEPS + place / 2 +
                        TEMPER * spread_by_id(sheep->id, 0x9e3779b9u);
    const float grazing =
        world->rules->own[GRAZING] * unit_clamp((float)world->step / GATHER_STEPS);
    return unit_clamp(1 + 8 * (zigzag(phase) - 1.125f * grazing));
}

typedef struct {
    Vec2 separation, alignment, cohesion, whim, dog, walls, gate;
} Pulls;

static Vec2 sum_pulls(const Agent *sheep, const Pulls *pulls) {
    Vec2 sum = agent_pull(sheep, "separation", pulls->separation);
    sum = vec2_add(sum, agent_pull(sheep, "alignment", pulls->alignment));
    sum = vec2_add(sum, agent_pull(sheep, "cohesion", pulls->cohesion));
    sum = vec2_add(sum, agent_pull(sheep, "whim", pulls->whim));
    sum = vec2_add(sum, agent_pull(sheep, "dog", pulls->dog));
    sum = vec2_add(sum, agent_pull(sheep, "walls", pulls->walls));
    return vec2_add(sum, agent_pull(sheep, "pen", pulls->gate));
}

static Pulls flocking_pulls(const World *world, const Agent *sheep) {
    const Rules *rules = world->rules;
    const Mates *mates = &sheep->mates;
    const float each = mates->count > 0 ? 1 / mates->count : 0;
    const Vec2 their_way = vec2_limit(vec2_scale(mates->velocity, each / rules->own[SPEED]), 1);
    Random whim = bout(world, sheep, WHIM_STEPS);
    return (Pulls){
        .separation = vec2_scale(mates->push, rules->own[SEPARATION]),
        .alignment = vec2_scale(their_way, rules->own[ALIGNMENT]),
        .cohesion = vec2_scale(mates->offset, each * rules->own[COHESION] / rules->radius),
        .whim = vec2_scale(random_in_disc(&whim), rules->noise),
    };
}

/* Turns by about `agility` radians for each unit of sideways pull, and from straight behind too. */
static Vec2 turned(Vec2 heading, Vec2 pull, float agility) {
    const Vec2 side = vec2_across(heading);
    const float sideways = vec2_dot(pull, side);
    const float turn =
        vec2_dot(pull, heading) < 0 ? copysignf(vec2_length(pull), sideways) : sideways;
    return vec2_unit(vec2_add_scaled(heading, side, agility * clamp_float(turn, -2, 2)));
}

static Vec2 heading_of(const Agent *sheep) {
    const Vec2 heading = vec2_unit(sheep->velocity);
    return heading.x == 0 && heading.y == 0 ? vec2(1, 0) : heading;
}

static void walk(const Rules *rules, Agent *sheep, Vec2 pull, float wanted_speed) {
    const float stroll = rules->own[SPEED];
    const float speed =
        fmaxf(mix(vec2_length(sheep->velocity), wanted_speed, GAIT_EASE), STANDING * stroll);
    const float agility =
        mix(TURN_WALKING * unit_clamp(speed / stroll - STANDING), TURN_BOLTING, sheep->fright);
    sheep->velocity = vec2_scale(turned(heading_of(sheep), pull, agility), speed);
}

static void roam(const World *world, Agent *sheep) {
    const Rules *rules = world->rules;
    const Vec2 at = sheep->position, flight = field_flee(rules, at, world->dog, rules->dog_radius);
    take_fright(world, sheep, vec2_length(flight));
    const float at_gate = gate_closeness(world, at);
    Pulls pulls = flocking_pulls(world, sheep);
    pulls.dog = vec2_scale(vec2_limit(vec2_scale(flight, STARTLE), 1), DOG_PULL);
    pulls.walls =
        vec2_scale(vec2_add_scaled(fence_pull(rules, at), solid_pull(world, at, heading_of(sheep)),
                                   1 - 0.7f * at_gate),
                   WALL_PULL);
    pulls.gate = gate_pull(world, sheep, at_gate);

    const Vec2 need =
        vec2_add(vec2_add(pulls.separation, pulls.cohesion), vec2_add(pulls.walls, pulls.gate));
    const float gait = unit_clamp(restlessness(world, sheep) +
                                  unit_clamp(vec2_length(need) - 0.9f) + longing(world));
    const Vec2 pull = sum_pulls(sheep, &pulls);
    const float willing = unit_clamp(1 + 0.4f * vec2_dot(pull, heading_of(sheep)));
    walk(rules, sheep, pull,
         mix(0.4f, 1, willing) * mix(gait * rules->own[SPEED], rules->own[BOLT], sheep->fright));
}

/* Each sheep has its own place in the pen, so that they fill it evenly and leave the gate clear,
 * and now and then it strolls to a new spot nearby. */
static Vec2 place_in_pen(const World *world, const Agent *sheep) {
    const Pen *pen = &world->shapes->pen;
    Random random = bout(world, sheep, REST_STEPS);
    const Vec2 stroll = vec2_scale(random_in_disc(&random), 0.06f);
    const float across = zigzag((spread_by_id(sheep->id, 0xc13fa9a9u) + stroll.x) / 2);
    const float down = zigzag((spread_by_id(sheep->id, 0x91e10da5u) + stroll.y) / 2);
    return vec2(pen->left + pen->width * mix(0.05f, 0.95f, across),
                pen->top + pen->height * mix(0.07f, 0.93f, down));
}

static void settle(const World *world, Agent *sheep) {
    const Rules *rules = world->rules;
    const Pen *pen = &world->shapes->pen;
    sheep->fright *= 1 - rules->own[CALMING];
    if (sheep->fright < 0.001f) sheep->fright = 0;
    const Vec2 way = vec2_sub(place_in_pen(world, sheep), sheep->position);
    const float slack = fminf(pen->width, pen->height) / 40;
    const float far = unit_clamp(vec2_length(way) / slack - 1);
    const Pulls pulls = {.gate = vec2_scale(vec2_unit(way), 2 * far)};
    walk(rules, sheep, sum_pulls(sheep, &pulls),
         far * mix(rules->own[SPEED], rules->own[BOLT], sheep->fright));
    const Vec2 next =
        ground_move(world->ground, sheep->position, vec2_add(sheep->position, sheep->velocity));
    if (!pen_contains(pen, next))
        sheep->velocity = vec2_scale(pen_outward(pen), -STANDING * rules->own[SPEED]);
}

static void steer(const World *world, Agent *sheep) {
    sheep->penned |= world->shapes->has_pen && pen_contains(&world->shapes->pen, sheep->position);
    if (sheep->penned)
        settle(world, sheep);
    else
        roam(world, sheep);
}

static void start(const World *world, Agent *sheep) {
    const float *own = world->rules->own;
    sheep->velocity = vec2_scale(sheep->velocity, own[SPEED]);
    if (own[START_RADIUS] > 0)
        sheep->position = vec2_add_scaled(vec2(own[START_X], own[START_Y]),
                                          random_in_disc(&sheep->random), own[START_RADIUS]);
}

static const Behavior BEHAVIOR = {
    .has_fright = true, .has_pen = true, .traits = traits, .start = start, .steer = steer};

const Model SHEEP_MODEL = {"sheep", "sheep", PARAM_TABLE(ROWS), &BEHAVIOR};
