/* An engine's equation as text, with the constants that are in force. */
#ifndef DROVER_ENGINE_EQUATION_H
#define DROVER_ENGINE_EQUATION_H

#include "drover/engine/engine.h"

typedef struct {
    char text[FORMULA_LENGTH_MAX + 16];
    bool is_potential;
} Equation;

/* For a reader, in ASCII: "dT/dt = T*F - 0.5". It leaves out that a cold engine does not burn. */
Equation equation_shown(const Engine *engine);

/* The whole of it, as a formula that would make the same engine. */
Equation equation_as_formula(const EngineRules *rules);

#endif
