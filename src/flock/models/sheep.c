/* Sheep, after a herding game written for the University of Minnesota's CSCI 5611.
 *
 * A sheep has a heading and a gait, and chooses them apart. The rules' pulls turn the heading, but
 * only as fast as it is walking, so one that stands to graze does not fidget. The gait follows a
 * slow round of grazing and walking that neighbours roughly share, and fright overrides it. */
#include "steering.h"
#include "wolves.h"

enum {
    COHESION,
    ALIGNMENT,
    SEPARATION,
    SPEED,
    BOLT,
    ALARM,
    CALMING,
    GRAZING,
    LONGING,
    START_X,
    START_Y,
    START_RADIUS,
    WOLVES
};

/* Attributes. Fright is from 0 to 1. Penned is 0 or 1, and penned and loose sheep ignore each
 * other. */
enum { FRIGHT, PENNED };

static const Param ROWS[] = {
    OWN_PARAM("cohesion", COHESION, 0, 10, 2, 0.1, "", "the pull towards those in sight"),
    OWN_PARAM("alignment", ALIGNMENT, 0, 10, 1, 0.1, "", "the pull to match their heading"),
    OWN_PARAM("separation", SEPARATION, 0, 10, 3, 0.1, "", "the push from those too near"),
    OWN_PARAM("grazing", GRAZING, 0, 1, 0.55, 0.05, "", "the share of calm time spent grazing"),
    OWN_PARAM("alarm", ALARM, 0, 0.95, 0.65, 0.05, "", "the share of fear that is passed on"),
    OWN_PARAM("calming", CALMING, 0.001, 1, 0.02, 0.002, "/step", "how fast fear fades"),
    OWN_PARAM("longing", LONGING, 0, 10, 1, 0.1, "", "the pull of the pen on the last sheep"),
    OWN_PARAM("speed", SPEED, 0.001, 1000, 0.8, 0.1, "/step", "how fast they walk"),
    OWN_PARAM("flee-speed", BOLT, 0.001, 1000, 3, 0.1, "/step", "how fast they run when afraid"),
    SPACING_PARAM(LENGTH_MIN, LENGTH_MAX, 17, 1, "", "the room that each one wants"),
    RADIUS_PARAM(55, 5),
    NOISE_PARAM(10, 0.3, 0.05, "", "weight of a random direction"),
    NEIGHBORS_PARAM(0),
    COUNT_PARAM(1100, 50),
    OWN_WHOLE_PARAM("wolves", WOLVES, 0, WOLVES_MAX, 0, 1, "", "how many wolves scatter them",
                    .flags = PARAM_YIELDS),
    DOG_PARAMS(220, 10, 10, 0.5),
    FIELD_PARAMS(1600, 900, EDGES_FENCE, 60),
    OWN_PARAM("start-radius", START_RADIUS, 0, LENGTH_MAX, 0, 0, "",
              "of the disc they start in; 0 for anywhere", .flags = PARAM_LAYS_OUT),
    OWN_PARAM("start-x", START_X, 0, LENGTH_MAX, 0, 0, "", "the centre of that disc, from the left",
              .flags = PARAM_LAYS_OUT),
    OWN_PARAM("start-y", START_Y, 0, LENGTH_MAX, 0, 0, "", "the centre of that disc, from the top",
              .flags = PARAM_LAYS_OUT),
};

/* Lengths, in sight radii. */
#define FENCE_MARGIN 1.4f /* room for the dog to get behind */
#define WALL_MARGIN 0.8f
#define GATE_REACH 2.0f  /* beyond its posts */
#define PATCH_SIZE 28.0f /* of the pattern of grazing and walking */

/* Times, in steps. */
enum {
    ROUND_STEPS = 900,  /* of grazing and walking on */
    GATHER_STEPS = 300, /* at the start, before they settle to graze */
    WHIM_STEPS = 256,
    REST_STEPS = 2048 /* in the pen, between strolls */
};

/* Pulls, against the parameters' 1 or so. */
#define DOG_PULL 2.0f
#define WOLF_PULL 4.0f
#define ROUTE_PULL 0.6f
#define FEED_PULL 4.0f
#define FEED_JOSTLE 0.5f
#define WALL_PULL 4.0f
#define GATE_DRAW 3.0f
#define GATE_CURIOSITY 0.12f
#define UNEASE 2.0f       /* what it takes to move a grazing sheep */
#define TURNING_PULL 2.0f /* more than this turns it no faster */
#define BRAKING_PULL 4.0f /* this much from ahead would stop it, but for SLOWEST */

/* Shares of the gap that are closed in a step, and radians turned in one for each 1 of pull. */
#define GAIT_EASE 0.08f
#define STARTLE_EASE 0.25f
#define TURN_WALKING 0.04f
#define TURN_BOLTING 0.12f

#define BARRING 6.0f    /* times the fright that lies ahead is the share of a wish that it ends */
#define WOLF_SPEED 1.6f /* times a sheep's fastest */
#define SLOWEST 0.4f    /* of its pace, while it turns round */
#define GATE_BOLDNESS 0.7f /* the share of its dislike of walls that it forgets at the gate */
#define STANDING 0.002f    /* of walking speed: never zero, as velocity is the heading too */
#define TEMPER 0.2f        /* the spread of their places in the round: leaders and stragglers */
#define ROUND_EDGE 8.0f    /* how sharply walking gives way to grazing */
#define STARTLE 2.2f       /* times the dog's closeness is the fright that it gives */
#define FRIGHT_MIN 0.01f   /* less than this is forgotten */
#define LONGING_FROM 0.8f  /* the share penned at which the rest begin to miss them */
#define PEN_INSET 0.06f    /* of its width and height, which is also how far a stroll goes */
#define GRAZING_TIE 0.3f   /* of cohesion: they spread out to graze */
#define FLEEING_TIE 1.6f   /* and huddle when afraid */
#define FEEDING_GAIT 0.7f  /* of walking speed, along a trail of feed */
#define SOOTHING 0.04f     /* the share of a fright that a step beside a lying dog takes away */

typedef struct {
    int penned; /* how many, before this step */
    Wolves wolves;
} SheepState;

typedef struct {
    Vec2 separation, alignment, cohesion, whim, dog, wolf, walls, pen;
} SheepPulls;

static Traits traits(const Rules *rules) {
    return (Traits){.top_speed = fmaxf(rules->own[SPEED], rules->own[BOLT]),
                    .vision = {.spacing = rules->spacing,
                               .push = PUSH_FADING,
                               .kind = ATTRIBUTE_PENNED,
                               .compared = ATTRIBUTE_FRIGHT}};
}

static inline float share(float value) {
    return clamp_float(value, 0, 1);
}

/* Up from 0 to 1 and down again, once for each 1 of `phase`. */
static inline float zigzag(float phase) {
    const float size = clamp_float(fabsf(phase), 0, 1e6f);
    return 2 * fabsf(size - (float)(int)(size + 0.5f));
}

/* Two numbers from 0 to 1 that are a sheep's own for life. Any run of ids covers the square evenly:
 * the strides are the powers of the plastic number. */
static inline Vec2 fixed_pair(uint32_t id) {
    return vec2((float)((id * 0xc13fa9a9u + 0x80000000u) >> 8) * 0x1p-24f,
                (float)((id * 0x91e10da5u + 0x80000000u) >> 8) * 0x1p-24f);
}

/* Two numbers from -1 to 1 that stay the same for `steps`. Each sheep has its own timing. */
static inline Vec2 whim(const World *world, const Agent *sheep, uint64_t steps) {
    const uint64_t bout = (world->step + sheep->id * 7919ull) / steps;
    Random random = random_stream(world->seed, RANDOM_TEMPER, bout, sheep->id);
    const float x = random_between(&random, -1, 1);
    return vec2(x, random_between(&random, -1, 1));
}

static inline void feel(const Rules *rules, Agent *sheep, float threat) {
    const float before = sheep->attributes[FRIGHT], faded = before * (1 - rules->own[CALMING]);
    const float fright = threat > before ? mix_float(before, threat, STARTLE_EASE) : faded;
    sheep->attributes[FRIGHT] = fright < FRIGHT_MIN ? 0 : fright;
}

static inline bool is_soothed(const World *world, const Agent *sheep) {
    return world->dog && world->dog->stance == STANCE_LYING &&
           vec2_length(shortest_offset(world->rules, world->dog->position, sheep->position)) <
               world->rules->dog_radius;
}

/* From 0, grazing, to 1, walking. The round reaches each part of the field at its own time. */
static inline float restlessness(const World *world, const Agent *sheep) {
    const Vec2 patch = vec2_scale(sheep->position, 1 / (PATCH_SIZE * world->rules->radius));
    const float time = (float)(int)(world->step % ROUND_STEPS) / ROUND_STEPS;
    const float phase =
        time + zigzag(patch.x) + zigzag(patch.y) / 2 + TEMPER * fixed_pair(sheep->id).x;
    const float settled = world->step < GATHER_STEPS ? (float)world->step / GATHER_STEPS : 1;
    const float grazing = world->rules->own[GRAZING] * settled;
    return share(ROUND_EDGE * (zigzag(phase) - grazing) + 1 - grazing);
}

/* How much the last few miss the rest. */
static inline float longing(const World *world) {
    const SheepState *state = world->state;
    const float penned = (float)state->penned / (float)world->agents->count;
    return world->rules->own[LONGING] * share((penned - LONGING_FROM) * (1 / (1 - LONGING_FROM)));
}

/* The pulls */

static inline SheepPulls flocking_pulls(const World *world, const Agent *sheep) {
    const Rules *rules = world->rules;
    const Mates *mates = &sheep->mates;
    const float each = mates->count > 0 ? 1 / mates->count : 0;
    const Vec2 their_way = vec2_limit(vec2_scale(mates->velocity, each / rules->own[SPEED]), 1);
    return (SheepPulls){
        .separation = vec2_scale(mates->push, rules->own[SEPARATION]),
        .alignment = vec2_scale(their_way, rules->own[ALIGNMENT]),
        .cohesion = vec2_scale(mates->offset, each * rules->own[COHESION] / rules->radius),
        .whim = vec2_scale(whim(world, sheep, WHIM_STEPS), rules->noise),
    };
}

/* On an open field, they turn back once they have left it. */
static inline Vec2 edge_pull(const World *world, const Agent *sheep) {
    const Rules *rules = world->rules;
    const float margin = FENCE_MARGIN * rules->radius;
    if (rules->edges != EDGES_OPEN) return steering_fence(world, sheep, margin);
    const Vec2 at = sheep->position;
    const Vec2 home = vec2(clamp_float(at.x, 0, rules->width), clamp_float(at.y, 0, rules->height));
    return vec2_limit(vec2_scale(vec2_sub(home, at), 1 / margin), 1);
}

/* Away from the nearest solid, and along it the way that the sheep is already inclined. */
static inline Vec2 solid_pull(const World *world, Vec2 at, Vec2 heading) {
    const float margin = WALL_MARGIN * world->rules->radius;
    Contact contact;
    if (!ground_nearest(world->ground, at, margin, &contact)) return vec2(0, 0);
    const Vec2 along = vec2_across(contact.away);
    const float swerve =
        copysignf(share(-vec2_dot(heading, contact.away)), vec2_dot(heading, along));
    return vec2_scale(vec2_add_scaled(contact.away, along, swerve),
                      share(1 - contact.distance / margin));
}

/* 1 just before the gate, and fading to 0 with distance. */
static inline float gate_closeness(const World *world, Vec2 at) {
    const Pen *pen = &world->shapes->pen;
    if (!world->shapes->has_pen) return 0;
    const Vec2 offset = vec2_sub(at, pen_gate(pen));
    const float reach = pen->gate_width / 2 + GATE_REACH * world->rules->radius;
    if (vec2_dot(offset, offset) > reach * reach || vec2_dot(offset, pen_outward(pen)) < 0)
        return 0;
    return share(2 * (1 - vec2_length(offset) / reach));
}

/* A calm sheep is mildly curious about the gate, a frightened one takes it for a way out, and the
 * last few go looking for it, unless the dog has other ideas. */
static inline Vec2 pen_pull(const World *world, const Agent *sheep, float at_gate, float missing) {
    const float draw =
        mix_float(GATE_CURIOSITY, GATE_DRAW, share(2 * sheep->attributes[FRIGHT] + missing));
    const float pull = at_gate * draw + missing * (1 - sheep->attributes[FRIGHT]);
    if (pull == 0) return vec2(0, 0);
    return vec2_scale(pen_way_in(&world->shapes->pen, sheep->position), pull);
}

/* No sheep wants anything enough to go towards what frightens it. */
static inline Vec2 unless_barred(Vec2 pull, Vec2 flight) {
    const float against = -vec2_dot(pull, flight);
    if (against <= 0) return pull;
    return vec2_scale(pull, 1 - share(BARRING * against / vec2_length(pull)));
}

/* Without the part that leads towards what frightens it, or with less of that the nearer it is. */
static inline Vec2 less_towards(Vec2 pull, Vec2 flight) {
    return vec2_add_scaled(pull, flight, fmaxf(0, -vec2_dot(pull, flight)));
}

static inline Vec2 wolf_flight(const World *world, const Agent *sheep) {
    const SheepState *state = world->state;
    const int count = (int)world->rules->own[WOLVES];
    if (count == 0) return vec2(0, 0);
    const Vec2 away = wolves_flee(&state->wolves, count, world->rules, sheep->position);
    return vec2_limit(vec2_scale(away, STARTLE), 1);
}

static inline Vec2 sum_pulls(const World *world, const Agent *sheep, const SheepPulls *pulls) {
    Vec2 sum = agent_pull(sheep, "separation", pulls->separation);
    sum = vec2_add(sum, agent_pull(sheep, "alignment", pulls->alignment));
    sum = vec2_add(sum, agent_pull(sheep, "cohesion", pulls->cohesion));
    sum = vec2_add(sum, agent_pull(sheep, "noise", pulls->whim));
    sum = vec2_add(sum, agent_pull(sheep, "dog", pulls->dog));
    if (world->rules->own[WOLVES] > 0) sum = vec2_add(sum, agent_pull(sheep, "wolf", pulls->wolf));
    sum = vec2_add(sum, agent_pull(sheep, "walls", pulls->walls));
    return vec2_add(sum, agent_pull(sheep, "pen", pulls->pen));
}

/* Moving */

/* Pulled backwards, it slows and turns as hard as it can. `gait` is a share of its pace. */
static inline void walk(const Rules *rules, Agent *sheep, Vec2 heading, Vec2 pull, float gait) {
    const float fright = sheep->attributes[FRIGHT];
    const Vec2 side = vec2_across(heading);
    const float ahead = vec2_dot(pull, heading), aside = vec2_dot(pull, side);
    const float stroll = rules->own[SPEED], standing = STANDING * stroll;
    const float wanted = mix_float(gait * stroll, rules->own[BOLT], fright) *
                         clamp_float(1 + ahead / BRAKING_PULL, SLOWEST, 1);
    const float speed = mix_float(vec2_dot(sheep->velocity, heading),
                                  wanted > standing ? wanted : standing, GAIT_EASE);
    const float agility =
        mix_float(TURN_WALKING * share(speed / stroll - STANDING), TURN_BOLTING, fright);
    const float turn =
        clamp_float(aside + copysignf(share(-ahead), aside), -TURNING_PULL, TURNING_PULL);
    sheep->velocity = vec2_scale(vec2_unit(vec2_add_scaled(heading, side, agility * turn)), speed);
}

/* It hurries to its place on the trail of feed, then ambles along, and minds the others little. */
static void follow_feed(const World *world, Agent *sheep, Vec2 heading, const SheepPulls *pulls) {
    const float *own = world->rules->own;
    const Vec2 wanted = steering_sign(world, sheep, FEEDING_GAIT * own[SPEED]);
    const float hunger = FEED_PULL * (1 - share(vec2_length(vec2_add(pulls->dog, pulls->wolf))));
    const SheepPulls kept = {vec2_limit(pulls->separation, FEED_JOSTLE), .dog = pulls->dog,
                             .wolf = pulls->wolf, .walls = pulls->walls};
    const Vec2 pull =
        steering_add(sum_pulls(world, sheep, &kept), sheep, "feed", vec2_unit(wanted), hunger);
    walk(world->rules, sheep, heading, pull, fminf(vec2_length(wanted), own[BOLT]) / own[SPEED]);
}

static void roam(const World *world, Agent *sheep) {
    const Rules *rules = world->rules;
    const Vec2 heading = steering_heading(sheep);
    const Vec2 flight = vec2_limit(vec2_scale(steering_dog(world, sheep), STARTLE), 1);
    const Vec2 panic = wolf_flight(world, sheep);
    const float terror = vec2_length(panic), threat = fmaxf(vec2_length(flight), terror);
    const float alarm = rules->own[ALARM] * sheep->mates.greatest;
    const bool soothed = is_soothed(world, sheep);
    if (soothed) sheep->attributes[FRIGHT] *= 1 - SOOTHING;
    feel(rules, sheep, threat > alarm || soothed ? threat : alarm);
    const float fright = sheep->attributes[FRIGHT];

    const float at_gate = gate_closeness(world, sheep->position), missing = longing(world);
    const Vec2 solid =
        vec2_scale(solid_pull(world, sheep->position, heading), 1 - GATE_BOLDNESS * at_gate);
    SheepPulls pulls = flocking_pulls(world, sheep);
    pulls.dog = vec2_scale(flight, DOG_PULL);
    pulls.wolf = vec2_scale(panic, WOLF_PULL);
    if (world->sign) {
        pulls.walls = vec2_scale(solid, WALL_PULL);
        follow_feed(world, sheep, heading, &pulls);
        return;
    }
    pulls.walls = vec2_scale(vec2_add(edge_pull(world, sheep), solid), WALL_PULL);
    pulls.pen = unless_barred(pen_pull(world, sheep, at_gate, missing), vec2_add(flight, panic));

    const float restless = restlessness(world, sheep);
    pulls.cohesion = vec2_scale(
        pulls.cohesion, mix_float(mix_float(GRAZING_TIE, 1, restless), FLEEING_TIE, fright));
    const bool barked_at = world->dog && world->dog->stance == STANCE_BARKING;
    /* Too startled to keep together. */
    pulls.cohesion = vec2_scale(pulls.cohesion, 1 - (barked_at ? threat : terror));
    if (at_gate > 0) { /* or the others would crowd it past a dog in the gateway */
        pulls.separation = less_towards(pulls.separation, flight);
        pulls.cohesion = less_towards(pulls.cohesion, flight);
    }
    const float route = ROUTE_PULL * (1 - share(2 * fright + missing));
    const Vec2 pull = steering_follow_route(world, sheep, sum_pulls(world, sheep, &pulls), route);
    const float unease = share(vec2_length(vec2_sub(pull, pulls.alignment)) - UNEASE);
    walk(rules, sheep, heading, pull, share(restless + unease + missing));
}

/* Each sheep has its own place in the pen, so that they fill it evenly and leave the gate clear,
 * and now and then it strolls to a new spot nearby. */
static Vec2 place_in_pen(const World *world, const Agent *sheep) {
    const Pen *pen = &world->shapes->pen;
    const Vec2 spot =
        vec2_add_scaled(fixed_pair(sheep->id), whim(world, sheep, REST_STEPS), PEN_INSET);
    return vec2(pen->left + pen->width * mix_float(PEN_INSET, 1 - PEN_INSET, zigzag(spot.x / 2)),
                pen->top + pen->height * mix_float(PEN_INSET, 1 - PEN_INSET, zigzag(spot.y / 2)));
}

static void settle(const World *world, Agent *sheep) {
    const Rules *rules = world->rules;
    const Pen *pen = &world->shapes->pen;
    feel(rules, sheep, 0);
    const Vec2 at = sheep->position, way = vec2_sub(place_in_pen(world, sheep), at);
    const float near_enough = PEN_INSET * (pen->width + pen->height) / 4;
    const float far = share(vec2_length(way) / near_enough - 1);
    const SheepPulls pulls = {.pen = vec2_scale(vec2_unit(way), GATE_DRAW * far)};
    walk(rules, sheep, steering_heading(sheep), sum_pulls(world, sheep, &pulls), far);
    const Vec2 next = ground_travel(world->ground, rules->edges, at, vec2_add(at, sheep->velocity));
    if (!pen_contains(pen, next)) sheep->velocity = vec2_scale(way, STANDING * STANDING);
}

static void steer(const World *world, Agent *sheep) {
    if (world->shapes->has_pen && pen_contains(&world->shapes->pen, sheep->position))
        sheep->attributes[PENNED] = 1;
    if (sheep->attributes[PENNED] != 0)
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

static void count_penned(const World *world, void *state) {
    int penned = 0;
    for (int i = 0; i < world->agents->count; i++)
        penned += world->agents->attributes[PENNED][i] != 0;
    ((SheepState *)state)->penned = penned;
}

static void start_wolves(const World *world, void *state) {
    wolves_start(&((SheepState *)state)->wolves, world);
}

static void step_wolves(const World *world, void *state) {
    const float *own = world->rules->own;
    wolves_step(&((SheepState *)state)->wolves, (int)own[WOLVES], world,
                world->agents->attributes[PENNED], WOLF_SPEED * own[BOLT]);
}

static int list_wolves(const Rules *rules, const void *state, const Hunter **wolves) {
    *wolves = ((const SheepState *)state)->wolves.bodies;
    return (int)rules->own[WOLVES];
}

static const Behavior BEHAVIOR = {
    .attributes = {[FRIGHT] = ATTRIBUTE_FRIGHT, [PENNED] = ATTRIBUTE_PENNED},
    .spells = true,
    .traits = traits,
    .start = start,
    .steer = steer,
    .state_size = sizeof(SheepState),
    .start_state = start_wolves,
    .step_state = step_wolves,
    .refresh_state = count_penned,
    .predators = list_wolves};

const Model SHEEP_MODEL = {"sheep", "sheep", PARAM_TABLE(ROWS), &BEHAVIOR, GOAL_PEN, SPECIES_SHEEP};
