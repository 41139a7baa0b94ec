/* What the tests of the engine, its potential and the stoker have in common. */
#ifndef TESTS_ENGINES_H
#define TESTS_ENGINES_H

#include "drover/engine/engine.h"
#include "support/check.h"

enum { ROUND_STEPS = 4000 };

static inline EngineRules usual_rules(int number) {
    EngineRules rules = {0};
    param_put_defaults(engine_params(number), &rules);
    rules.number = number;
    return rules;
}

static inline EngineRules own_rules(const char *text, bool is_potential) {
    EngineRules rules = usual_rules(ENGINE_OWN);
    int column = 0;
    Error error;
    CHECK_THAT(formula_compile(&rules.formula, text, &ENGINE_LANGUAGE, NULL, &column, &error), "%s",
               error.text);
    rules.is_potential = is_potential;
    return rules;
}

static inline Engine unwearing_engine(int number, double fuel, double temperature, uint64_t seed) {
    EngineRules rules = usual_rules(number);
    rules.fuel = fuel;
    rules.temperature = temperature;
    rules.wear_rate = 0;
    return engine_start(&rules, seed);
}

static inline void run_engine(Engine *engine, int steps) {
    for (int i = 0; i < steps; i++) engine_step(engine);
}

/* The band that a good player keeps engine 5 in. */
static inline bool is_in_band(const Engine *engine) {
    return engine->temperature >= 8.5 && engine->temperature <= 10;
}

#endif
