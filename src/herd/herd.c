#include "drover/herd/herd.h"

#include <stdlib.h>

#include "drover/base/random.h"
#include "drover/flock/measures.h"
#include "drover/herd/shepherd.h"
#include "herder.h"

#define CORNER_INSET                                                                               \
    0.05f               /* where a dog starts if the scene does not say, as a share of the field */
#define CHASE_SECONDS 4 /* after one agent, with nothing to win */

typedef enum { GUIDE_AWAY, GUIDE_KEYS, GUIDE_POINTER, GUIDE_ITSELF } Guide;

struct Herd {
    const Flock *flock;
    GoalKind goal;
    Dog dog;
    Herder *herder; /* for GOAL_PEN */
    Guide guide;
    Vec2 order; /* the keys' direction, or the place that the pointer means */
};

static GoalKind goal_of(const Flock *flock) {
    if (shepherd_suits(flock)) return GOAL_CORNER;
    return flock_shapes(flock)->has_pen && flock_agents(flock)->penned ? GOAL_PEN : GOAL_NONE;
}

static Vec2 starting_place(const Herd *herd) {
    const Shapes *shapes = flock_shapes(herd->flock);
    if (shapes->has_dog) return shapes->dog;
    if (herd->goal == GOAL_CORNER) return shepherd_start(herd->flock);
    return vec2_scale(herd->dog.chart.size, CORNER_INSET);
}

Herd *herd_create(const Flock *flock, Error *error) {
    Herd *herd = malloc(sizeof *herd);
    if (!herd) {
        error_no_memory(error, "the dog");
        return NULL;
    }
    *herd = (Herd){.flock = flock, .goal = goal_of(flock)};
    const bool has_dog = dog_init(&herd->dog, flock, error);
    if (has_dog && herd->goal == GOAL_PEN) herd->herder = herder_create(&herd->dog, error);
    if (!has_dog || (herd->goal == GOAL_PEN && !herd->herder)) {
        herd_destroy(herd);
        return NULL;
    }
    dog_place(&herd->dog, starting_place(herd));
    if (herd->goal != GOAL_NONE || flock_shapes(flock)->has_dog)
        herd->guide = herd->goal == GOAL_CORNER ? GUIDE_ITSELF : GUIDE_KEYS;
    return herd;
}

void herd_destroy(Herd *herd) {
    if (!herd) return;
    herder_destroy(herd->herder);
    dog_free(&herd->dog);
    free(herd);
}

/* A dog that was away comes back where it will be seen, and on an open field that is by the flock.
 */
static void call(Herd *herd, Guide guide, Vec2 order) {
    const Rules *rules = flock_rules(herd->flock);
    if (herd->guide == GUIDE_AWAY && rules->edges == EDGES_OPEN)
        dog_place(&herd->dog, vec2_sub(measure_center(herd->flock), vec2(rules->dog_radius, 0)));
    herd->guide = guide;
    herd->order = order;
}

void herd_point(Herd *herd, Vec2 pointer) {
    Dog *dog = &herd->dog;
    if (herd->guide == GUIDE_AWAY || flock_rules(herd->flock)->pointer == POINTER_JUMP) {
        const Vec2 from = dog->body.position;
        dog_place(dog, pointer);
        const Vec2 jump = vec2_sub(dog->body.position, from);
        if (vec2_length(jump) > 0) dog->facing = vec2_unit(jump);
    }
    herd->guide = GUIDE_POINTER;
    herd->order = dog_footing(dog, pointer);
}

void herd_steer(Herd *herd, Vec2 direction) {
    call(herd, GUIDE_KEYS, vec2_limit(direction, 1));
}

void herd_set_automatic(Herd *herd, bool automatic) {
    if (automatic == herd_is_automatic(herd)) return;
    call(herd, automatic ? GUIDE_ITSELF : GUIDE_KEYS, vec2(0, 0));
    if (herd->herder) herder_forget(herd->herder);
}

bool herd_is_automatic(const Herd *herd) {
    return herd->guide == GUIDE_ITSELF;
}

void herd_dismiss(Herd *herd) {
    if (herd->goal == GOAL_NONE) herd->guide = GUIDE_AWAY;
}

/* After one agent, and then another. */
static Vec2 chase(Herd *herd) {
    const Flock *flock = herd->flock;
    const Agents *agents = flock_agents(flock);
    if (agents->count == 0) return vec2(0, 0);
    const uint64_t bout_steps = (uint64_t)(CHASE_SECONDS * flock_rules(flock)->pace) + 1;
    Random random =
        random_stream(flock_seed(flock), RANDOM_DOG, flock_steps(flock) / bout_steps, 0);
    const int i = flock_index_of(flock, (uint32_t)random_below(&random, agents->count));
    const Vec2 here = herd->dog.body.position, quarry = agents_position(agents, i);
    const Vec2 shortest = flock_offset(flock, here, quarry);
    const bool over_the_edge = vec2_length(shortest) < vec2_distance(here, quarry);
    return over_the_edge ? shortest : dog_way_to(&herd->dog, quarry);
}

static Vec2 own_move(Herd *herd) {
    switch (herd->goal) {
    case GOAL_PEN: return herder_move(herd->herder);
    case GOAL_CORNER: return shepherd_move(herd->flock, herd->dog.body.position);
    case GOAL_NONE: break;
    }
    return chase(herd);
}

void herd_step(Herd *herd, float power) {
    Dog *dog = &herd->dog;
    const float speed = flock_rules(herd->flock)->dog_speed * power;
    switch (herd->guide) {
    case GUIDE_AWAY: break;
    case GUIDE_KEYS: dog_run(dog, vec2_scale(herd->order, speed), speed); break;
    case GUIDE_POINTER: dog_run(dog, dog_way_to(dog, herd->order), speed); break;
    case GUIDE_ITSELF: dog_run(dog, own_move(herd), speed); break;
    }
}

const Hunter *herd_dog(const Herd *herd) {
    return herd->guide == GUIDE_AWAY ? NULL : &herd->dog.body;
}

Vec2 herd_facing(const Herd *herd) {
    return herd->dog.facing;
}

Goal herd_goal(const Herd *herd) {
    return herd->goal == GOAL_CORNER ? shepherd_goal(herd->flock) : (Goal){.kind = herd->goal};
}

bool herd_has_won(const Herd *herd) {
    const int count = flock_agents(herd->flock)->count;
    if (count == 0 || herd->goal == GOAL_NONE) return false;
    return herd->goal == GOAL_PEN ? flock_penned(herd->flock) == count
                                  : shepherd_has_won(herd->flock);
}
