/* The automatic player of the engine game. It has a person's limits: it acts on what the screen
 * showed 0.3 seconds ago, and presses at most five keys a second. */
#ifndef DROVER_ENGINE_STOKER_H
#define DROVER_ENGINE_STOKER_H

#include "drover/engine/engine.h"

enum { REACTION_STEPS = 10 }; /* 0.3 seconds */

/* All zeros has seen nothing yet. */
typedef struct {
    Engine sights[REACTION_STEPS]; /* the last few steps, in a ring */
    uint64_t watched;              /* steps seen in a row */
    int rest;                      /* steps until it can press again */
} Stoker;

/* Call it before each engine_step. It may press one fuel key, fine or coarse, or Ignite. */
void stoker_tend(Stoker *stoker, Engine *engine);

#endif
