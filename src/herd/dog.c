#include "drover/herd/dog.h"

#include <stdlib.h>

#include "automatic.h"
#include "drover/herd/goal.h"

enum { ADVICE_STEPS = 12 };

struct Dog {
    const Flock *flock;
    GoalKind goal;
    Navigator nav;
    AutoPen auto_pen; /* for GOAL_PEN */
    Guide guide;
    Vec2 order; /* the keys' direction, or the place that the pointer means */
    bool lying;
    float panting; /* seconds until it can bark again */
    Coaching advice;
    uint64_t advice_due; /* a step; 0 before the first */
};

static Vec2 starting_place(const Dog *dog) {
    const bool at_random = dog->goal == GOAL_CORNER && !flock_shapes(dog->flock)->has_dog;
    return at_random ? auto_corner_start(dog->flock) : guide_start(dog->flock);
}

Dog *dog_create(const Flock *flock, Error *error) {
    Dog *dog = error_allocate(error, sizeof *dog, "the dog");
    if (!dog) return NULL;
    dog->flock = flock;
    dog->goal = goal_of(flock).kind;
    dog->auto_pen.nav = &dog->nav;
    if (!navigator_init(&dog->nav, flock, error)) {
        dog_destroy(dog);
        return NULL;
    }
    navigator_place(&dog->nav, starting_place(dog));
    if (dog->goal != GOAL_NONE || flock_shapes(flock)->has_dog)
        dog->guide = dog->goal == GOAL_CORNER ? GUIDE_AUTOMATIC : GUIDE_KEYS;
    return dog;
}

Dog *dog_recreate(const Dog *old, Error *error) {
    Dog *dog = dog_create(old->flock, error);
    if (!dog || (old->guide == GUIDE_AWAY && dog->goal != GOAL_NONE)) return dog;
    navigator_place(&dog->nav, old->nav.body.position);
    dog->nav.facing = old->nav.facing;
    dog->guide = old->guide;
    dog->order =
        old->guide == GUIDE_POINTER ? navigator_nearest_free(&dog->nav, old->order) : old->order;
    dog->lying = old->lying;
    dog->panting = old->panting;
    return dog;
}

void dog_destroy(Dog *dog) {
    if (dog) ground_destroy(dog->nav.ground);
    free(dog);
}

static void call(Dog *dog, Guide guide, Vec2 order) {
    if (dog->guide == GUIDE_AWAY)
        navigator_place(&dog->nav, guide_return(dog->flock, dog->nav.body.position));
    dog->lying &= guide == GUIDE_KEYS && vec2_length(order) == 0;
    dog->guide = guide;
    dog->order = order;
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

void dog_bark(Dog *dog) {
    if (dog->guide == GUIDE_AWAY || dog->panting > 0) return;
    dog->panting = BREATH_SECONDS;
    dog->lying = false;
}

void dog_lie(Dog *dog, bool down) {
    if (dog->guide == GUIDE_AWAY) return;
    if (down) call(dog, GUIDE_KEYS, vec2(0, 0));
    dog->lying = down;
}

Stance dog_stance(const Dog *dog) {
    if (dog->lying) return STANCE_LYING;
    return dog->panting > BREATH_SECONDS - BARK_SECONDS ? STANCE_BARKING : STANCE_STANDING;
}

float dog_reach(const Dog *dog) {
    return stance_reach(dog_stance(dog), flock_rules(dog->flock)->dog_radius);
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

static Vec2 chase(Dog *dog) {
    const Flock *flock = dog->flock;
    const Agents *agents = flock_agents(flock);
    if (agents->count == 0) return vec2(0, 0);
    const int i = guide_quarry(flock);
    const Vec2 here = dog->nav.body.position, target = agents_position(agents, i);
    const Vec2 shortest = flock_offset(flock, here, target);
    const bool over_the_edge = vec2_length(shortest) < vec2_distance(here, target);
    return over_the_edge ? shortest : navigator_way_to(&dog->nav, target);
}

static void bark_at_wolves(Dog *dog) {
    const float reach = stance_reach(STANCE_BARKING, flock_rules(dog->flock)->dog_radius);
    const Hunter *wolves = NULL;
    for (int i = 0, count = flock_predators(dog->flock, &wolves); i < count; i++)
        if (wolves[i].stance == STANCE_BARKING &&
            vec2_distance(wolves[i].position, dog->nav.body.position) < reach)
            dog_bark(dog);
}

static Vec2 automatic_move(Dog *dog) {
    switch (dog->goal) {
    case GOAL_PEN: bark_at_wolves(dog); return auto_pen_move(&dog->auto_pen);
    case GOAL_CORNER: return auto_corner_move(dog->flock, dog->nav.body.position);
    case GOAL_NONE: break;
    }
    return chase(dog);
}

void dog_step(Dog *dog, float power) {
    Navigator *nav = &dog->nav;
    const float speed = flock_rules(dog->flock)->dog_speed * power;
    nav->body.stance = dog_stance(dog);
    dog->panting = fmaxf(0, dog->panting - 1 / (float)flock_rules(dog->flock)->pace);
    switch (dog->guide) {
    case GUIDE_AWAY: break;
    case GUIDE_KEYS: navigator_run(nav, vec2_scale(dog->order, speed), speed); break;
    case GUIDE_POINTER: navigator_run(nav, navigator_way_to(nav, dog->order), speed); break;
    case GUIDE_AUTOMATIC: navigator_run(nav, automatic_move(dog), speed); break;
    }
}

void dog_coach(Dog *dog) {
    if (dog->goal != GOAL_PEN || flock_steps(dog->flock) < dog->advice_due) return;
    dog->advice = auto_pen_advise(&dog->auto_pen, dog->advice);
    dog->advice_due = flock_steps(dog->flock) + ADVICE_STEPS;
}

const Coaching *dog_coaching(const Dog *dog) {
    return dog->advice_due > 0 ? &dog->advice : NULL;
}

const Hunter *dog_body(const Dog *dog) {
    return dog->guide == GUIDE_AWAY ? NULL : &dog->nav.body;
}

Vec2 dog_facing(const Dog *dog) {
    return dog->nav.facing;
}
