#include "wolves.h"

#include "steering.h"

enum { FIRST_REST_STEPS = 240, RAID_STEPS = 900, REST_STEPS = 360, COWED_STEPS = 900 };

#define REACH 0.45f      /* of the dog's, in the same stance */
#define AGILITY 0.06f    /* the most that its velocity changes in a step, of its top speed */
#define DEN_INSET 0.06f  /* from a corner of the field */
#define HEADING_OFF 0.3f /* of the dog's reach: how far before a sheep it aims */

void wolves_start(Wolves *wolves, const World *world) {
    const Rules *rules = world->rules;
    for (int i = 0; i < WOLVES_MAX; i++) {
        const Vec2 corner = vec2(rules->width * (i < 2 ? 1 - DEN_INSET : DEN_INSET),
                                 rules->height * (i % 2 ? 1 - 2 * DEN_INSET : 2 * DEN_INSET));
        wolves->dens[i] = corner;
        ground_nearest_free(world->ground, corner, &wolves->dens[i]);
        wolves->bodies[i] = (Hunter){wolves->dens[i], .stance = STANCE_LYING};
        wolves->steps_left[i] = FIRST_REST_STEPS * (i + 1);
    }
}

/* Just on the safe side of the loose sheep that is nearest the gate, or with no pen, nearest the
 * wolf. False if none is loose. */
static bool find_aim(const World *world, const float *penned, Vec2 wolf, Vec2 *aim) {
    const Vec2 safety = world->shapes->has_pen ? pen_gate(&world->shapes->pen) : wolf;
    Vec2 nearest = {INFINITY, 0};
    for (int i = 0; i < world->agents->count; i++) {
        const Vec2 offset = vec2_sub(agents_position(world->agents, i), safety);
        if (penned[i] == 0 && vec2_dot(offset, offset) < vec2_dot(nearest, nearest))
            nearest = offset;
    }
    if (isinf(nearest.x)) return false;
    const Vec2 short_of = vec2_limit(nearest, HEADING_OFF * world->rules->dog_radius);
    *aim = vec2_add(safety, vec2_sub(nearest, short_of));
    return true;
}

static bool is_barked_at(const World *world, const Hunter *wolf) {
    const Hunter *dog = world->dog;
    return dog && dog->stance == STANCE_BARKING &&
           vec2_distance(dog->position, wolf->position) <
               hunter_reach(dog, world->rules->dog_radius);
}

/* Round what is in the way, on the side that it is already inclined to. */
static Vec2 avoid_solids(const World *world, const Hunter *wolf, Vec2 wanted) {
    Contact contact;
    const float speed = vec2_length(wanted);
    if (!ground_nearest(world->ground, wolf->position, 8 * speed, &contact) ||
        vec2_dot(wanted, contact.away) >= 0)
        return wanted;
    const Vec2 along = vec2_across(contact.away);
    return vec2_scale(along, copysignf(speed, vec2_dot(vec2_add(wolf->velocity, wanted), along)));
}

void wolves_step(Wolves *wolves, int count, const World *world, const float *penned, float speed) {
    for (int i = 0; i < count; i++) {
        Hunter *wolf = &wolves->bodies[i];
        bool raids = wolf->stance == STANCE_BARKING;
        if (is_barked_at(world, wolf)) {
            raids = false;
            wolves->steps_left[i] = COWED_STEPS;
        } else if (--wolves->steps_left[i] <= 0) {
            raids = !raids;
            wolves->steps_left[i] = raids ? RAID_STEPS : REST_STEPS;
        }
        Vec2 aim = wolves->dens[i];
        raids = raids && find_aim(world, penned, wolf->position, &aim);
        const Vec2 way = vec2_scale(vec2_sub(aim, wolf->position), AGILITY);
        const Vec2 change =
            vec2_sub(avoid_solids(world, wolf, vec2_limit(way, speed)), wolf->velocity);
        wolf->velocity = vec2_add(wolf->velocity, vec2_limit(change, AGILITY * speed));
        wolf->position = ground_travel(world->ground, world->rules->edges, wolf->position,
                                       vec2_add(wolf->position, wolf->velocity));
        wolf->stance = raids                                ? STANCE_BARKING
                       : vec2_length(way) < AGILITY * speed ? STANCE_LYING
                                                            : STANCE_STANDING;
    }
}

Vec2 wolves_flee(const Wolves *wolves, int count, const Rules *rules, Vec2 point) {
    Vec2 away = {0, 0};
    for (const Hunter *wolf = wolves->bodies; wolf < wolves->bodies + count; wolf++)
        away = vec2_add(
            away, steering_flee(rules, point, wolf, hunter_reach(wolf, REACH * rules->dog_radius)));
    return away;
}
