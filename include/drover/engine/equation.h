/* An engine's equation as text, with the constants that are in force. */
#ifndef DROVER_ENGINE_EQUATION_H
#define DROVER_ENGINE_EQUATION_H

#include "drover/engine/engine.h"

typedef struct {
    char text[256];
} Equation;

/* For a reader, in ASCII: "dT/dt = T*F - 0.5". It leaves out that a cold engine does not burn. */
Equation equation_shown(const Engine *engine);

#endif
