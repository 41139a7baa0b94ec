#include "drover/herd/dog.h"

#include <stdlib.h>

#include "automatic.h"
#include "drover/base/random.h"
#include "drover/flock/falcon.h"
#include "drover/flock/measures.h"

#define START_INSET 0.05f /* as a share of the field, if the scene gives no start */
#define CHASE_SECONDS 4   /* after one agent, with nothing to win */
#define FALCON_AGILITY                                                                             \
    0.06f /* the most that its velocity changes in a step, as a share of top speed */
#define FALCON_HOMING                                                                              \
    0.1f /* the share of the way to the pointer that it means to fly in a step                     \
          */

typedef enum { GUIDE_AWAY, GUIDE_KEYS, GUIDE_POINTER, GUIDE_AUTOMATIC } Guide;

struct Dog {
    const Flock *flock;
    GoalKind goal;
    Navigator nav;
    AutoPen auto_pen; /* for GOAL_PEN */
    Guide guide;
    Vec2 order; /* the keys' direction, or the place that the pointer means */
    float order_z;
    bool lying;
    float panting; /* seconds until it can bark again */
};

static bool flies(const Dog *dog) {
    return model_is_3d(flock_model(dog->flock));
}

static float flock_height(const Dog *dog) {
    return falcon_find_middle(flock_agents(dog->flock)).position.z;
}

static void place(Dog *dog, Vec2 point) {
    if (flies(dog))
        dog->nav.body = (Hunter){.position = point, .z = flock_height(dog)};
    else
        navigator_place(&dog->nav, point);
}

static Vec2 starting_place(const Dog *dog) {
    const Shapes *shapes = flock_shapes(dog->flock);
    if (shapes->has_dog) return shapes->dog;
    if (dog->goal == GOAL_CORNER) return auto_corner_start(dog->flock);
    return vec2_scale(dog->nav.grid.size, START_INSET);
}

Dog *dog_create(const Flock *flock, Error *error) {
    Dog *dog = error_allocate(error, sizeof *dog, "the dog");
    if (!dog) return NULL;
    *dog = (Dog){.flock = flock, .goal = flock_model(flock)->goal};
    if (dog->goal == GOAL_PEN && !flock_shapes(flock)->has_pen) dog->goal = GOAL_NONE;
    if (!navigator_init(&dog->nav, flock, error) ||
        (dog->goal == GOAL_PEN && !auto_pen_init(&dog->auto_pen, &dog->nav, error))) {
        dog_destroy(dog);
        return NULL;
    }
    place(dog, starting_place(dog));
    if (dog->goal != GOAL_NONE || flock_shapes(flock)->has_dog)
        dog->guide = dog->goal == GOAL_CORNER ? GUIDE_AUTOMATIC : GUIDE_KEYS;
    return dog;
}

Dog *dog_recreate(const Dog *old, Error *error) {
    Dog *dog = dog_create(old->flock, error);
    if (!dog || (old->guide == GUIDE_AWAY && dog->goal != GOAL_NONE)) return dog;
    place(dog, old->nav.body.position);
    dog->nav.facing = old->nav.facing;
    dog->guide = old->guide;
    dog->order =
        old->guide == GUIDE_POINTER ? navigator_nearest_free(&dog->nav, old->order) : old->order;
    dog->lying = old->lying;
    dog->panting = old->panting;
    return dog;
}

void dog_destroy(Dog *dog) {
    if (!dog) return;
    auto_pen_free(&dog->auto_pen);
    navigator_free(&dog->nav);
    free(dog);
}

/* A dog that was away comes back where it will be seen: on an open field, by the flock. */
static void call(Dog *dog, Guide guide, Vec2 order) {
    const Rules *rules = flock_rules(dog->flock);
    if (dog->guide == GUIDE_AWAY && rules->edges == EDGES_OPEN)
        place(dog, vec2_sub(measure_center(dog->flock), vec2(rules->dog_radius, 0)));
    dog->lying &= guide == GUIDE_KEYS && vec2_length(order) == 0;
    dog->guide = guide;
    dog->order = order;
    dog->order_z = 0;
}

void dog_point(Dog *dog, Vec2 pointer) {
    Navigator *nav = &dog->nav;
    if (dog->guide == GUIDE_AWAY || flock_rules(dog->flock)->pointer == POINTER_JUMP) {
        const Vec2 from = nav->body.position;
        navigator_place(nav, pointer);
        const Vec2 jump = vec2_sub(nav->body.position, from);
        if (vec2_length(jump) > 0) nav->facing = vec2_unit(jump);
    }
    dog->lying = false;
    dog->guide = GUIDE_POINTER;
    dog->order = navigator_nearest_free(nav, pointer);
}

void dog_steer(Dog *dog, Vec2 direction) {
    call(dog, GUIDE_KEYS, vec2_limit(direction, 1));
}

void dog_point3(Dog *dog, Vec3 pointer) {
    if (!flies(dog)) {
        dog_point(dog, vec3_flat(pointer));
        return;
    }
    if (dog->guide == GUIDE_AWAY) {
        place(dog, vec3_flat(pointer));
        if (pointer.z > 0) dog->nav.body.z = pointer.z;
    }
    dog->guide = GUIDE_POINTER;
    dog->order = vec3_flat(pointer);
    dog->order_z = pointer.z;
}

void dog_steer3(Dog *dog, Vec3 direction) {
    if (flies(dog)) direction = vec3_limit(direction, 1);
    dog_steer(dog, vec3_flat(direction));
    dog->order_z = direction.z;
}

bool dog_takes_orders(const Dog *dog) {
    return dog->guide != GUIDE_AWAY && !flies(dog);
}

void dog_bark(Dog *dog) {
    if (!dog_takes_orders(dog) || dog->panting > 0) return;
    dog->panting = BREATH_SECONDS;
    dog->lying = false;
}

void dog_lie(Dog *dog, bool down) {
    if (!dog_takes_orders(dog)) return;
    if (down) call(dog, GUIDE_KEYS, vec2(0, 0));
    dog->lying = down;
}

Stance dog_stance(const Dog *dog) {
    if (dog->lying) return STANCE_LYING;
    return dog->panting > BREATH_SECONDS - BARK_SECONDS ? STANCE_BARKING : STANCE_STANDING;
}

float dog_reach(const Dog *dog) {
    return hunter_reach(&(Hunter){.stance = dog_stance(dog)}, flock_rules(dog->flock)->dog_radius);
}

float dog_breath(const Dog *dog) {
    return 1 - dog->panting / BREATH_SECONDS;
}

void dog_set_automatic(Dog *dog, bool automatic) {
    if (automatic == dog_is_automatic(dog)) return;
    call(dog, automatic ? GUIDE_AUTOMATIC : GUIDE_KEYS, vec2(0, 0));
    dog->auto_pen.steps_to_plan = 0;
}

bool dog_is_automatic(const Dog *dog) {
    return dog->guide == GUIDE_AUTOMATIC;
}

void dog_dismiss(Dog *dog) {
    if (dog->goal != GOAL_NONE) return;
    dog->guide = GUIDE_AWAY;
    dog->lying = false;
}

/* The index of one agent, and then of another. There must be some. */
static int quarry(const Flock *flock) {
    const uint64_t bout_steps = (uint64_t)(CHASE_SECONDS * flock_rules(flock)->pace) + 1;
    Random random =
        random_stream(flock_seed(flock), RANDOM_DOG, flock_steps(flock) / bout_steps, 0);
    return flock_index_of(flock, (uint32_t)random_below(&random, flock_agents(flock)->count));
}

static Vec2 chase(Dog *dog) {
    const Flock *flock = dog->flock;
    const Agents *agents = flock_agents(flock);
    if (agents->count == 0) return vec2(0, 0);
    const int i = quarry(flock);
    const Vec2 here = dog->nav.body.position, target = agents_position(agents, i);
    const Vec2 shortest = flock_offset(flock, here, target);
    const bool over_the_edge = vec2_length(shortest) < vec2_distance(here, target);
    return over_the_edge ? shortest : navigator_way_to(&dog->nav, target);
}

static Vec2 automatic_move(Dog *dog) {
    switch (dog->goal) {
    case GOAL_PEN: return auto_pen_move(&dog->auto_pen);
    case GOAL_CORNER: return auto_corner_move(dog->flock, dog->nav.body.position);
    case GOAL_NONE: break;
    }
    return chase(dog);
}

static Vec3 wanted_flight(const Dog *dog, float speed) {
    const Agents *agents = flock_agents(dog->flock);
    Vec3 aim = vec3_above(dog->order, dog->order_z);
    if (dog->guide == GUIDE_KEYS) return vec3_scale(aim, speed);
    if (dog->guide == GUIDE_AUTOMATIC && agents->count == 0) return vec3(0, 0, 0);
    if (dog->guide == GUIDE_AUTOMATIC)
        aim = agents_position3(agents, quarry(dog->flock));
    else if (aim.z <= 0)
        aim.z = flock_height(dog);
    const Vec3 way = vec3_sub(aim, hunter_position3(&dog->nav.body));
    return vec3_limit(vec3_scale(way, FALCON_HOMING), speed);
}

void dog_step(Dog *dog, float power) {
    Navigator *nav = &dog->nav;
    const float speed = flock_rules(dog->flock)->dog_speed * power;
    nav->body.stance = dog_stance(dog);
    dog->panting = fmaxf(0, dog->panting - 1 / (float)flock_rules(dog->flock)->pace);
    if (flies(dog) && dog->guide != GUIDE_AWAY) {
        falcon_fly(&nav->body, wanted_flight(dog, speed),
                   FALCON_AGILITY * flock_rules(dog->flock)->dog_speed);
        return;
    }
    switch (dog->guide) {
    case GUIDE_AWAY: break;
    case GUIDE_KEYS: navigator_run(nav, vec2_scale(dog->order, speed), speed); break;
    case GUIDE_POINTER: navigator_run(nav, navigator_way_to(nav, dog->order), speed); break;
    case GUIDE_AUTOMATIC: navigator_run(nav, automatic_move(dog), speed); break;
    }
}

const Hunter *dog_body(const Dog *dog) {
    return dog->guide == GUIDE_AWAY ? NULL : &dog->nav.body;
}

Vec2 dog_facing(const Dog *dog) {
    return dog->nav.facing;
}

Goal dog_goal(const Dog *dog) {
    return dog->goal == GOAL_CORNER ? auto_corner_goal(dog->flock) : (Goal){.kind = dog->goal};
}

int dog_penned_count(const Dog *dog) {
    const float *penned = flock_field(dog->flock, FIELD_PENNED);
    const int count = penned ? flock_agents(dog->flock)->count : 0;
    int sum = 0;
    for (int i = 0; i < count; i++) sum += penned[i] != 0;
    return sum;
}

bool dog_has_won(const Dog *dog) {
    const int count = flock_agents(dog->flock)->count;
    if (count == 0 || dog->goal == GOAL_NONE) return false;
    return dog->goal == GOAL_PEN ? dog_penned_count(dog) == count : auto_corner_has_won(dog->flock);
}
