#include "drover/engine/equation.h"

#include <stdio.h>
#include <string.h>

/* In these patterns, R stands for the fire's factor and C for the cooling. */
static const struct {
    const char *shown;
    double fire; /* the factor at a reaction of 1 */
} patterns[ENGINE_KINDS] = {
    {"dT/dt = RT*F - C*(T - ambient)", 1},
    {"dT/dt = RT*F - C", 1},
    {"dT/dt = 5*z*exp(-z^2),  z = (T - 10*F - ignition)/sqrt(10*F)", 0},
    {"dT/dt = -dU/dT,  U = bowl + wide bump - narrow bump at 10*F + ignition", 0},
    {"dT/dt = RT*F - C*(T - ambient) - (1 + load)*T^2/10", 3},
};

static Equation fill_in(const char *pattern, const EngineRules *rules) {
    const double fire = patterns[rules->number - 1].fire * rules->reaction;
    Equation equation = {""};
    for (; *pattern; pattern++) {
        const size_t used = strlen(equation.text), room = sizeof equation.text - used;
        if (*pattern == 'C')
            snprintf(equation.text + used, room, "%.12g", rules->cooling);
        else if (*pattern != 'R')
            snprintf(equation.text + used, room, "%c", *pattern);
        else if (fire != 1)
            snprintf(equation.text + used, room, "%.12g*", fire);
    }
    return equation;
}

Equation equation_shown(const Engine *engine) {
    const bool wrecked = engine->phase == ROUND_WRECKED;
    return fill_in(wrecked ? "dT/dt = -C*(T - ambient)" : patterns[engine->rules.number - 1].shown,
                   &engine->rules);
}
