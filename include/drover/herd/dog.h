/* The dog, who guides it, and what it must do to win. Every scene has one, but it is away until
 * called unless there is something to win or the scene says where it starts. */
#ifndef DROVER_HERD_DOG_H
#define DROVER_HERD_DOG_H

#include "drover/flock/flock.h"

typedef struct Dog Dog;

/* The flock must outlive the dog. */
Dog *dog_create(const Flock *flock, Error *error);
void dog_destroy(Dog *dog);

/* The player's two moves. Each calls the dog if it is away, and ends automatic herding. A dog that
 * jumps is at the pointer at once, without a step. A steered dog runs until told otherwise, and the
 * length of `direction`, up to 1, is the share of its top speed. */
void dog_point(Dog *dog, Vec2 pointer);
void dog_steer(Dog *dog, Vec2 direction);

/* Among agents that fly, the dog is a falcon, and these are its moves. A pointer's z of 0 stands
 * for the flock's own height. On a flat field z is ignored. */
void dog_point3(Dog *dog, Vec3 pointer);
void dog_steer3(Dog *dog, Vec3 direction);

/* With nothing to win, the automatic dog chases the flock for the fun of it. */
void dog_set_automatic(Dog *dog, bool automatic);
bool dog_is_automatic(const Dog *dog);

/* Sends the dog away, unless there is something to win. */
void dog_dismiss(Dog *dog);

/* Moves the dog; call it before each flock_step. `power`, from 0 up, scales its top speed. */
void dog_step(Dog *dog, float power);

const Hunter *dog_body(const Dog *dog); /* NULL while it is away */
Vec2 dog_facing(const Dog *dog);        /* a unit vector, even at rest */
Goal dog_goal(const Dog *dog);
int dog_penned_count(const Dog *dog); /* sheep in the pen */
bool dog_has_won(const Dog *dog);     /* never with no sheep */

#endif
