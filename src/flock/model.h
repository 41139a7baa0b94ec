/* What a model is written against. A model is one file: a table of parameters, a function that says
 * what its agents can sense, and a function that steers one of them. The core does the rest: it
 * finds the neighbours, adds them up, and moves each agent as far as the solids and edges allow. */
#ifndef FLOCK_MODEL_H
#define FLOCK_MODEL_H

#include "drover/base/random.h"
#include "drover/flock/insight.h"

enum { HAWKS_MAX = 8 };

/* How hard a flockmate at distance d, within the spacing s, pushes an agent away. */
typedef enum {
    PUSH_INVERSE, /* 1 / d */
    PUSH_EVEN,    /* 1 */
    PUSH_FADING   /* 1 - d / s */
} PushLaw;

/* What follows from a model's parameters. Zero is a fair value for all but the top speed. An agent
 * attends to those of its own kind in its view: all within `radius`, or the nearest `neighbors`. */
typedef struct {
    float top_speed;
    float blind;     /* the angle behind it that it cannot see, in radians */
    bool edge_blind; /* it does not see across a wrapping edge */
    float spacing;   /* those nearer than this push it, attended to or not */
    PushLaw push;
    bool pushed_by_few; /* with `neighbors`, only those nearest few push */
    float zone;         /* above 0: velocities are summed within this, and bearings beyond it */
    bool studies;       /* it needs Mates.heading, speed and the two about the nearest */
    int kinds;          /* above 1: an agent attends only to those with the same id % kinds */
    int hawks;
    float hawk_speed;
} Traits;

/* Sums over the flockmates that an agent attends to, itself left out. In a crowd they are estimates
 * from a sample. */
typedef struct {
    float count;
    Vec2 offset; /* from the agent to each */
    Vec2 velocity;
    Vec2 push;         /* away from those within the spacing, by the model's PushLaw */
    float most_fright; /* with has_fright: the greatest, not a sum */
    Vec2 bearing;      /* with a zone: unit offsets of those beyond it */
    Vec2 heading;      /* unit velocities */
    float speed;
    float nearest; /* the distance to the closest, if there are any */
    Vec2 nearest_velocity;
} Mates;

/* All that is the same for every agent during a step. */
typedef struct {
    const Rules *rules;
    const Traits *traits;
    const Shapes *shapes;
    const Ground *ground;
    const Agents *agents;
    const Hunter *dog; /* NULL while it is away */
    const Hunter *hawks;
    uint64_t seed, step;
    Vec2 middle; /* roughly the mean of the agents' places, with no thought of wrapping */
    int penned;  /* how many, before this step */
} World;

typedef struct {
    uint32_t id;
    Vec2 position;
    Vec2 velocity; /* steering changes this and the next three */
    float fright;
    bool penned;
    uint32_t waypoint;
    Mates mates;
    Random random;    /* its own for this step */
    Insight *insight; /* NULL unless somebody is asking why */
} Agent;

typedef struct Batch Batch;

struct Behavior {
    bool has_fright;
    bool has_pen;     /* penned and loose agents neither see nor push each other */
    bool bounces;     /* off solids and the fence; otherwise it slides along them */
    bool moves_first; /* along the velocity that it had before steering */
    Traits (*traits)(const Rules *rules);

    /* Optional: settles the size of the field when a run starts. */
    void (*fit_field)(Rules *rules);

    /* Optional. A new agent comes with a place anywhere on the field and a unit velocity, and this
     * may change both. It is called again while the place is not free. */
    void (*start)(const World *world, Agent *agent);

    /* One of these two. They run on any thread, so they change nothing but their last argument. */
    void (*steer)(const World *world, Agent *agent);
    void (*steer_batch)(const World *world, Batch *batch);
};

void insight_note(Insight *insight, const char *rule, Vec2 force);

/* Returns `force`, and shows it to the inspector. Steering passes every rule through here, idle or
 * not, in the same order each step. */
static inline Vec2 agent_pull(const Agent *agent, const char *rule, Vec2 force) {
    if (agent->insight) insight_note(agent->insight, rule, force);
    return force;
}

/* The shortest way from one point to another, across the edges if they wrap. */
static inline Vec2 shortest_offset(const Rules *rules, Vec2 from, Vec2 to) {
    Vec2 offset = vec2_sub(to, from);
    if (rules->edges != EDGES_WRAP) return offset;
    if (fabsf(offset.x) > rules->width / 2) offset.x -= copysignf(rules->width, offset.x);
    if (fabsf(offset.y) > rules->height / 2) offset.y -= copysignf(rules->height, offset.y);
    return offset;
}

/* Away from a threat: of length 1 on top of it, and fading to 0 at `reach`. */
static inline Vec2 field_flee(const Rules *rules, Vec2 point, const Hunter *threat, float reach) {
    if (!threat) return vec2(0, 0);
    const Vec2 away = shortest_offset(rules, threat->position, point);
    if (vec2_dot(away, away) >= reach * reach) return vec2(0, 0);
    return vec2_scale(vec2_unit(away), 1 - vec2_length(away) / reach);
}

/* Rows for the parameters that every model has. */

extern const char *const EDGES_WORDS[3];
extern const char *const POINTER_WORDS[2];

#define LENGTH_MIN 0.001
#define LENGTH_MAX 1e6
enum { NEIGHBORS_MAX = 200 };

// clang-format off
/* The rest are: min, max, initial, step, unit, help. */
#define OWN_PARAM(name, index, ...) REAL_PARAM(name, Rules, own[index], __VA_ARGS__)
#define OWN_WHOLE_PARAM(name, index, ...) WHOLE_PARAM(name, Rules, own[index], __VA_ARGS__)
#define OWN_SWITCH_PARAM(name, index, initial, help) \
    CHOICE_PARAM(name, Rules, own[index], SWITCH_WORDS, initial, 1, help)

#define RADIUS_PARAM(initial, step) \
    REAL_PARAM("radius", Rules, radius, LENGTH_MIN, LENGTH_MAX, initial, step, "", \
               "how far each one sees")
#define NOISE_PARAM(max, initial, step, unit, help) \
    REAL_PARAM("noise", Rules, noise, 0, max, initial, step, unit, help)
#define NEIGHBORS_PARAM(initial) \
    WHOLE_PARAM("neighbors", Rules, neighbors, 0, NEIGHBORS_MAX, initial, 1, "", \
                "heed the nearest so many; 0 for all in sight")
#define COUNT_PARAM(initial, step) \
    WHOLE_PARAM("count", Rules, count, 0, AGENTS_MAX, initial, step, "", "how many there are")
#define DOG_PARAMS(radius, radius_step, speed, speed_step) \
    REAL_PARAM("dog-radius", Rules, dog_radius, 0, LENGTH_MAX, radius, radius_step, "", \
               "how near the dog must be to scare them"), \
    REAL_PARAM("dog-speed", Rules, dog_speed, 0, 1000, speed, speed_step, "/step", \
               "the dog's top speed"), \
    CHOICE_PARAM("pointer", Rules, pointer, POINTER_WORDS, POINTER_JUMP, 1, \
                 "how the dog gets to the pointer")
#define FIELD_PARAMS(wide, high, edging, steps) \
    REAL_PARAM("pace", Rules, pace, 1, 1000, steps, 5, "steps/s", "how fast time runs"), \
    CHOICE_PARAM("edges", Rules, edges, EDGES_WORDS, edging, 1, "what bounds the field"), \
    REAL_PARAM("width", Rules, width, LENGTH_MIN, LENGTH_MAX, wide, 0, "", "the field's width"), \
    REAL_PARAM("height", Rules, height, LENGTH_MIN, LENGTH_MAX, high, 0, "", "the field's height")
// clang-format on

#endif
