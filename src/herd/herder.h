/* The automatic dog's mind. It knows what a player can see, and it only ever proposes a move. */
#ifndef HERD_HERDER_H
#define HERD_HERDER_H

#include "runner.h"

typedef struct Herder Herder;

/* For a flock with a pen. The dog must outlive it. */
Herder *herder_create(Runner *runner, Error *error);
void herder_destroy(Herder *herder);

/* Drops its plan, which is no good once somebody else has moved the dog. */
void herder_forget(Herder *herder);

/* The move for this step. */
Vec2 herder_move(Herder *herder);

#endif
