#include "advice.h"

#include <math.h>

#define LOAD_STEP 0.2
#define GOOD_SHARE 0.93 /* of the damage threshold */

const char *advice_on_starting(const Engine *engine) {
    if (engine->phase == ROUND_WRECKED) return "The engine is wrecked: r starts again.";
    if (engine->phase == ROUND_FINISHED) return "The round is over: r starts another.";
    if (engine->phase == ROUND_READY) return "No ignition: press i to light it.";
    return engine_is_lit(engine) ? "" : "No ignition: add fuel and press i.";
}

/* Degrees a second that one coarse step of fuel adds at that temperature. */
static double effect_of_press(const Engine *engine, double temperature) {
    const EngineRules *rules = &engine->rules;
    const double step =
        engine_fuel_param(rules->number)->step * engine_kind(rules->number)->coarse_steps;
    return engine_rate(engine, temperature, rules->fuel + step) -
           engine_rate(engine, temperature, rules->fuel);
}

/* The coarse steps of fuel that make up for that load, in a well-run engine. 0 if none would. */
static int presses_for_load(const Engine *engine, double load) {
    const double temperature = GOOD_SHARE * engine->rules.damage_threshold;
    Engine loaded = *engine;
    loaded.phase = ROUND_RUNNING;
    const double before = engine_rate(&loaded, temperature, engine->rules.fuel);
    loaded.load = load;
    const double presses = (before - engine_rate(&loaded, temperature, engine->rules.fuel)) /
                           effect_of_press(&loaded, temperature);
    return fabs(presses) <= 20 ? (int)lround(presses) : 0;
}

static Label label_presses(int presses) {
    const char *key = presses > 0 ? "Up" : "Down";
    const int times = presses > 0 ? presses : -presses;
    if (times > 2) return label_of("%s %d times", key, times);
    return label_of("%s %s", key, times == 1 ? "once" : "twice");
}

static Advice announce_load(const Engine *engine) {
    const char *verb = engine->next_load > engine->load ? "rises" : "falls";
    const Label change = label_of("The load %s to %.0f%%", verb, 100 * engine->next_load);
    const int presses = presses_for_load(engine, engine->next_load);
    if (presses == 0) return (Advice){INK_WARNING, change, change};
    return (Advice){INK_WARNING,
                    label_of("%s: %s fuel! Press %s.", change.text, presses > 0 ? "more" : "less",
                             label_presses(presses).text),
                    label_of("Load %s: press %s", verb, label_presses(presses).text)};
}

Advice advice_now(const Engine *engine) {
    const double limit = engine->rules.damage_threshold;
    const Label start = label_of("%s", advice_on_starting(engine));
    if (engine->phase == ROUND_READY)
        return (Advice){
            INK_KEY,
            label_of(
                "No ignition: press i, and the ball jumps to [i]. Then keep it just under %.3g.",
                limit),
            start};
    if (*start.text)
        return (Advice){engine->phase == ROUND_WRECKED ? INK_DANGER : INK_KEY, start, start};
    if (engine->temperature > limit) {
        const char *cure = effect_of_press(engine, engine->temperature) < 0 ? "more" : "less";
        return (Advice){
            INK_DANGER,
            label_of("DAMAGE! The engine is wearing out. Roll the ball back with %s fuel.", cure),
            label_of("DAMAGE! Try %s fuel.", cure)};
    }
    if (engine_load_change_in(engine) >= 0) return announce_load(engine);
    return (Advice){
        INK_PLAIN,
        label_of("Keep the ball just under %.3g degrees: the hotter, the more energy.", limit),
        label_of("Keep it just under %.3g degrees.", limit)};
}

Label advice_lesson(const Engine *engine) {
    const EngineRules *rules = &engine->rules;
    const int presses = rules->number == ENGINE_WORKHORSE && rules->load < 0
                            ? presses_for_load(engine, engine->load + LOAD_STEP)
                            : 0;
    if (presses <= 0) return label_of("%s", engine_kind(rules->number)->lesson);
    return label_of("More load needs more fuel: press %s for each 20%% more, Down for less.",
                    label_presses(presses).text);
}
