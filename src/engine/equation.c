#include "drover/engine/equation.h"

#include <stdio.h>
#include <string.h>

#define PAST_PEAK "(T - 10*F - ignition)"

/* In these patterns, R stands for the fire's factor and C for the cooling. */
static const struct {
    const char *shown, *formula;
    double fire; /* the factor at a reaction of 1 */
    bool is_potential;
} patterns[ENGINE_KINDS] = {
    {"dT/dt = RT*F - C*(T - ambient)", "(T >= ignition)*RT*F - C*(T - ambient)", .fire = 1},
    {"dT/dt = RT*F - C", "(T >= ignition)*RT*F - C", .fire = 1},
    {"dT/dt = 5*z*exp(-z^2),  z = " PAST_PEAK "/sqrt(10*F)",
     .formula =
         "if((T >= ignition)*(F > 0), 5*" PAST_PEAK "/sqrt(10*F)*exp(-" PAST_PEAK "^2/(10*F)), 0)"},
    {"dT/dt = -dU/dT,  U = bowl + wide bump - narrow bump at 10*F + ignition",
     "5*(exp(-T/0.3)/2 + exp(T/10)/2 + sqrt(1 + 60*F)*exp(-" PAST_PEAK "^2/(1 + 10*F))"
     " - sqrt(1 + 10*F)*exp(-" PAST_PEAK "^2/(1 + F)))",
     .is_potential = true},
    {"dT/dt = RT*F - C*(T - ambient) - (1 + load)*T^2/10",
     "(T >= ignition)*RT*F - C*(T - ambient) - (1 + load)*T^2/10", .fire = 3},
};

static Equation fill_in(const char *pattern, double fire, double cooling) {
    Equation equation = {"", false};
    for (; *pattern; pattern++) {
        const size_t used = strlen(equation.text), room = sizeof equation.text - used;
        if (*pattern == 'C')
            snprintf(equation.text + used, room, "%.12g", cooling);
        else if (*pattern != 'R')
            snprintf(equation.text + used, room, "%c", *pattern);
        else if (fire != 1)
            snprintf(equation.text + used, room, "%.12g*", fire);
    }
    return equation;
}

static Equation own_equation(const char *prefix, const EngineRules *rules) {
    Equation equation = {.is_potential = rules->is_potential};
    snprintf(equation.text, sizeof equation.text, "%s%s", prefix, rules->formula.text);
    return equation;
}

Equation equation_shown(const Engine *engine) {
    const EngineRules *rules = &engine->rules;
    if (engine->phase == ROUND_WRECKED)
        return fill_in("dT/dt = -C*(T - ambient)", 0, rules->cooling);
    if (rules->number == ENGINE_OWN)
        return own_equation(rules->is_potential ? "U = " : "dT/dt = ", rules);
    const int index = rules->number - 1;
    return fill_in(patterns[index].shown, patterns[index].fire * rules->reaction, rules->cooling);
}

Equation equation_as_formula(const EngineRules *rules) {
    if (rules->number == ENGINE_OWN) return own_equation("", rules);
    const int index = rules->number - 1;
    Equation equation =
        fill_in(patterns[index].formula, patterns[index].fire * rules->reaction, rules->cooling);
    equation.is_potential = patterns[index].is_potential;
    return equation;
}
