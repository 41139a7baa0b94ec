/* The automatic player of the engine game. It has a person's limits: it acts on what the screen
 * showed 0.3 seconds ago, and presses at most five keys a second. */
#ifndef DROVER_ENGINE_STOKER_H
#define DROVER_ENGINE_STOKER_H

#include "drover/engine/engine.h"

typedef struct Stoker Stoker;

Stoker *stoker_create(Error *error);
void stoker_destroy(Stoker *stoker);

/* Call it before each engine_step. It may press one fuel key, fine or coarse, or Ignite. */
void stoker_tend(Stoker *stoker, Engine *engine);

#endif
