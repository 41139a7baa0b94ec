/* The engines, with their parameters and rates, and then a round of the game: the step, the
 * changing load, energy and wear. */
#include "drover/engine/engine.h"

#include <math.h>
#include <string.h>

#include "drover/base/random.h"
#include "drover/base/warning.h"

#define POWER_MAX 1.5
#define LEAST_GRAPH_TOP 15.0
#define SMALL_STEP 0.05 /* degrees: the error of a smaller one is not worth a warning */

/* Shares of the engine's life, at a wear-rate of 1. Heat beyond the threshold is worth a little
 * more energy, so wear is something to spend with care, but a whole life buys under 3% of a round.
 */
#define WEAR_A_SECOND 0.02
#define WEAR_A_DEGREE_SECOND 0.03
#define WEAR_A_BACKFIRE 0.2

#define LOAD_SHORTEST_SECONDS 5.0
#define LOAD_LONGEST_SECONDS 9.0

enum { LOAD_LEVELS = 6, LOAD_FIRST_LEVEL = 2, ALL_LOADS = (1 << LOAD_LEVELS) - 1 };

/* The heat that engines 1, 2 and 5 get from their fuel. */
static double fire(const Engine *engine, double temperature, double fuel) {
    const bool burning = temperature >= engine->rules.ignition_threshold;
    return burning ? engine->rules.reaction * temperature * fuel : 0;
}

static double cooling(const Engine *engine, double temperature) {
    return engine->rules.cooling * (temperature - engine->rules.ambient);
}

/* How far the temperature is above the point that engines 3 and 4 are built round. */
static double past_peak(const Engine *engine, double temperature, double fuel) {
    return temperature - 10 * fuel - engine->rules.ignition_threshold;
}

static double runaway_rate(const Engine *engine, double temperature, double fuel) {
    return fire(engine, temperature, fuel) - cooling(engine, temperature);
}

static double hill_rate(const Engine *engine, double temperature, double fuel) {
    return fire(engine, temperature, fuel) - engine->rules.cooling;
}

static double peak_rate(const Engine *engine, double temperature, double fuel) {
    /* As the fuel goes to 0 the peak narrows to nothing. */
    if (temperature < engine->rules.ignition_threshold || fuel == 0) return 0;
    const double z = past_peak(engine, temperature, fuel) / sqrt(10 * fuel);
    return 5 * z * exp(-z * z);
}

static double well_height(const Engine *engine, double temperature, double fuel) {
    const double offset = past_peak(engine, temperature, fuel);
    const double peak = sqrt(1 + 60 * fuel) * exp(-offset * offset / (10 * fuel + 1));
    const double well = sqrt(1 + 10 * fuel) * exp(-offset * offset / (fuel + 1));
    return 5 * (0.5 * exp(-temperature / 0.3) + 0.5 * exp(temperature / 10) + peak - well);
}

static double well_rate(const Engine *engine, double temperature, double fuel) {
    const double stride = 0.005; /* the article's forward difference, which shifts the well a bit */
    const double here = fmin(temperature, 1000); /* e^(T/10) would overflow */
    return (well_height(engine, here, fuel) - well_height(engine, here + stride, fuel)) / stride;
}

/* The work taken out grows with the square of the temperature and the fire only in proportion, so
 * they meet at one stable point: (30F - 5) / (1 + load) with the usual constants. */
static double workhorse_rate(const Engine *engine, double temperature, double fuel) {
    const double work = (1 + engine->load) * temperature * temperature / 10;
    return 3 * fire(engine, temperature, fuel) - cooling(engine, temperature) - work;
}

enum {
    INPUT_T,
    INPUT_F,
    INPUT_LOAD,
    INPUT_AMBIENT,
    INPUT_IGNITION,
    INPUT_DAMAGE,
    INPUT_TIME,
    INPUTS
};

static const FormulaInput inputs[INPUTS] = {
    {"T", FORMULA_NUMBER, "the temperature"},
    {"F", FORMULA_NUMBER, "the fuel, from 0 to 1"},
    {"load", FORMULA_NUMBER, "from 0 to 1; it changes as on engine 5"},
    {"ambient", FORMULA_NUMBER, "the temperature outside"},
    {"ignition", FORMULA_NUMBER, "the ignition threshold"},
    {"damage", FORMULA_NUMBER, "the damage threshold"},
    {"time", FORMULA_NUMBER, "simulated seconds since the start"}};

const FormulaLanguage ENGINE_LANGUAGE = {inputs, INPUTS, FORMULA_NUMBER,
                                         .reserved_count = INPUT_TIME};

/* The spruce budworm equation, of Ludwig, Jones and Holling (1978). */
#define EXAMPLE_RATE "F*T*(1 - T/10) - T^2/(1 + T^2)"

static double own_rate(const Engine *engine, double temperature, double fuel) {
    const EngineRules *rules = &engine->rules;
    const FormulaValue values[INPUTS] = {
        [INPUT_T] = {temperature, rules->is_potential},
        [INPUT_F] = {fuel, 0},
        [INPUT_LOAD] = {engine->load, 0},
        [INPUT_AMBIENT] = {rules->ambient, 0},
        [INPUT_IGNITION] = {rules->ignition_threshold, 0},
        [INPUT_DAMAGE] = {rules->damage_threshold, 0},
        [INPUT_TIME] = {(double)engine->steps * ENGINE_STEP_SECONDS, 0}};
    bool not_finite = false;
    const FormulaValue result = formula_evaluate(&rules->formula, values, &not_finite);
    if (not_finite)
        warning_add("the engine's formula is not finite in places, and counts as 0 there");
    return clamp_double(rules->is_potential ? -result.y : result.x, -ENGINE_RATE_MAX,
                        ENGINE_RATE_MAX);
}

// clang-format off
#define ENGINE_ROWS(fuel_max, fuel_initial, fuel_step) { \
    WHOLE_PARAM("engine", EngineRules, number, 1, ENGINE_OWN, ENGINE_WORKHORSE, 1, "", \
                "which engine; 6 is your own", .flags = PARAM_PLAYED), \
    [FUEL_ROW] = REAL_PARAM("fuel", EngineRules, fuel, 0, fuel_max, fuel_initial, fuel_step, "", \
                            "fuel flow", .flags = PARAM_PLAYED | PARAM_PER_ENGINE), \
    REAL_PARAM("temperature", EngineRules, temperature, 0, ENGINE_CEILING, 0, 0, "deg", \
               "temperature at the start"), \
    REAL_PARAM("ignition-threshold", EngineRules, ignition_threshold, 0, 100, 2, 0.1, "deg", \
               "the fire is out below this"), \
    REAL_PARAM("damage-threshold", EngineRules, damage_threshold, 1, 100, 10, 0.1, "deg", \
               "the engine wears above this"), \
    REAL_PARAM("wear-rate", EngineRules, wear_rate, 0, 100, 1, 0.1, "", \
               "0 for no wear and no end to the round"), \
    REAL_PARAM("ambient", EngineRules, ambient, 0, 100, 0, 0.1, "deg", \
               "what engines 1 and 5 cool towards"), \
    REAL_PARAM("reaction", EngineRules, reaction, 0, 10, 1, 0.05, "", \
               "heat from fuel in engines 1, 2 and 5"), \
    REAL_PARAM("cooling", EngineRules, cooling, 0, 10, 0.5, 0.05, "", \
               "loss of heat in engines 1, 2 and 5"), \
    AUTO_PARAM("load", EngineRules, load, 0, 1, 0.1, "", \
               "fixes engine 5's load; auto lets it change")}
// clang-format on

enum { FUEL_ROW = 1, ENGINE_ROW_COUNT = 10 };

static const struct {
    EngineKind kind;
    double (*rate)(const Engine *engine, double temperature, double fuel);
    Param rows[ENGINE_ROW_COUNT];
} engines[ENGINE_OWN] = {
    {{"the runaway", "There is no valley. The ball runs off, unless the fuel levels the ground.",
      10},
     runaway_rate,
     ENGINE_ROWS(2, 0.8, 0.01)},
    {{"the hill", "Balance the ball on one wide hill. More fuel moves the top to the left.", 10},
     hill_rate,
     ENGINE_ROWS(0.25, 0.1, 0.001)},
    {{"the peak", "Balance the ball on a sharp peak. More fuel moves the top to the right.", 5},
     peak_rate,
     ENGINE_ROWS(1, 0.1, 0.01)},
    {{"the well", "Fuel moves a well on the peak. Ignite to land in it, then add fuel gently.", 10},
     well_rate,
     ENGINE_ROWS(1, 0.1, 0.001)},
    {{"the workhorse", "The ball rests in a valley. More fuel moves the valley to the right.", 5},
     workhorse_rate,
     ENGINE_ROWS(1, 0.5, 0.01)},
    {{"your own", "This engine runs a formula. Press e to change it.", 10},
     own_rate,
     ENGINE_ROWS(1, 0.5, 0.005)},
};

const EngineKind *engine_kind(int number) {
    return &engines[number - 1].kind;
}

ParamTable engine_params(int number) {
    return (ParamTable)PARAM_TABLE(engines[number - 1].rows);
}

const Param *engine_fuel_param(int number) {
    return &engines[number - 1].rows[FUEL_ROW];
}

double engine_rate(const Engine *engine, double temperature, double fuel) {
    if (engine->phase == ROUND_WRECKED) return 0 - cooling(engine, temperature);
    /* Adding 0 turns -0, which would be printed with its sign, into 0. */
    return engines[engine->rules.number - 1].rate(engine, temperature, fmax(fuel, 0)) + 0.0;
}

static bool formulas_match(const Formula *a, const Formula *b) {
    for (int i = 0; i < KNOBS_MAX; i++)
        if (a->knobs[i] != b->knobs[i]) return false;
    return strcmp(a->text, b->text) == 0;
}

bool engine_rates_match(const Engine *a, const Engine *b) {
    const ParamTable table = engine_params(ENGINE_WORKHORSE);
    for (const Param *row = table.rows; row < table.rows + table.count; row++)
        if (row != &table.rows[FUEL_ROW] && param_get(row, &a->rules) != param_get(row, &b->rules))
            return false;
    const bool is_driven =
        a->rules.number == ENGINE_OWN && a->rules.formula.inputs_used & 1u << INPUT_TIME;
    if (is_driven && a->steps != b->steps) return false;
    return a->load == b->load && (a->phase == ROUND_WRECKED) == (b->phase == ROUND_WRECKED) &&
           a->rules.is_potential == b->rules.is_potential &&
           formulas_match(&a->rules.formula, &b->rules.formula);
}

double engine_graph_top(const EngineRules *rules) {
    const double highest = fmax(rules->damage_threshold, rules->ignition_threshold);
    return fmax(LEAST_GRAPH_TOP, 5 * ceil(1.25 * highest / 5));
}

bool engine_has_load(const EngineRules *rules) {
    if (rules->number == ENGINE_OWN) return rules->formula.inputs_used & 1u << INPUT_LOAD;
    return rules->number == ENGINE_WORKHORSE;
}

static int steps_in(double seconds) {
    return (int)lround(seconds / ENGINE_STEP_SECONDS);
}

static double load_of_level(int level) {
    return (double)level / (LOAD_LEVELS - 1);
}

/* Levels are dealt like cards, each once before any comes again. Were they drawn afresh, some
 * seeds would give a round so steady that a fixed fuel setting did well. */
static double deal_load(Engine *engine, Random *random) {
    int level = random_below(random, LOAD_LEVELS);
    while (engine->loads_dealt & 1u << level) level = random_below(random, LOAD_LEVELS);
    engine->loads_dealt |= 1u << level;
    if (engine->loads_dealt == ALL_LOADS) engine->loads_dealt = 1u << level;
    return load_of_level(level);
}

/* Keyed by the round's own clock, so a seed gives the same loads however late it is lit. */
static void step_load(Engine *engine) {
    Random random = random_stream(engine->seed, RANDOM_LOAD, engine->round_steps, 0);
    if (engine->load_steps_left == 0)
        engine->load_steps_left =
            steps_in(random_between(&random, LOAD_SHORTEST_SECONDS, LOAD_LONGEST_SECONDS));
    engine->load_steps_left--;
    if (engine->load_steps_left == steps_in(ENGINE_WARNING_SECONDS))
        engine->next_load = deal_load(engine, &random);
    if (engine->load_steps_left == 0) engine->load = engine->next_load;
}

static void end_round(Engine *engine, RoundPhase how) {
    engine->phase = how;
    engine->next_load = engine->load;
}

static void add_wear(Engine *engine, double share) {
    engine->wear = fmin(engine->wear + engine->rules.wear_rate * share, 1);
    if (engine->wear < 1) return;
    engine->wrecked_at = engine->temperature;
    end_round(engine, ROUND_WRECKED);
}

static void start_round_if_lit(Engine *engine) {
    if (engine->phase == ROUND_READY && engine_is_lit(engine)) engine->phase = ROUND_RUNNING;
}

static void step_round(Engine *engine) {
    const EngineRules *rules = &engine->rules;
    engine->round_steps++;
    engine->energy +=
        (1 - engine->loss) * engine_power(engine) * rules->damage_threshold * ENGINE_STEP_SECONDS;
    if (engine_has_load(rules) && rules->load < 0) step_load(engine);
    if (engine_seconds_left(engine) == 0) end_round(engine, ROUND_FINISHED);

    const double excess = engine->temperature - rules->damage_threshold;
    if (excess > 0)
        add_wear(engine, (WEAR_A_SECOND + WEAR_A_DEGREE_SECOND * excess) * ENGINE_STEP_SECONDS);
}

static void take_example(EngineRules *rules) {
    int column = 0;
    Error unused;
    formula_compile(&rules->formula, EXAMPLE_RATE, &ENGINE_LANGUAGE, NULL, &column, &unused);
    rules->is_potential = false;
}

void engine_retune(Engine *engine, const EngineRules *rules) {
    const bool had_load = engine_has_load(&engine->rules);
    engine->rules = *rules;
    if (rules->number == ENGINE_OWN && !*rules->formula.text) take_example(&engine->rules);
    if (!engine_has_load(rules))
        engine->load = engine->next_load = 0;
    else if (rules->load >= 0)
        engine->load = engine->next_load = rules->load;
    else if (!had_load)
        engine->load = engine->next_load = load_of_level(LOAD_FIRST_LEVEL);
}

Engine engine_start(const EngineRules *rules, uint64_t seed) {
    Engine engine = {
        .seed = seed, .temperature = rules->temperature, .loads_dealt = 1u << LOAD_FIRST_LEVEL};
    engine_retune(&engine, rules);
    start_round_if_lit(&engine);
    return engine;
}

static void add_heat(Engine *engine, double degrees) {
    engine->temperature = clamp_double(engine->temperature + degrees, 0, ENGINE_CEILING);
}

/* Whether the step from that temperature to the present one passed a resting point, or met a rate
 * that changes more quickly than steps can follow. A mere jump in the rate, as at ignition, shows
 * in only one half of the step. */
static bool step_was_too_long(const Engine *engine, double from, double rate) {
    const double to = engine->temperature, half = fabs(to - from) / 2;
    if (2 * half < SMALL_STEP) return false;
    const double midway = engine_rate(engine, (from + to) / 2, engine->rules.fuel);
    const double after = engine_rate(engine, to, engine->rules.fuel);
    return rate * after < 0 ||
           fmin(fabs(midway - rate), fabs(after - midway)) * ENGINE_STEP_SECONDS > half;
}

void engine_step(Engine *engine) {
    const double before = engine->temperature;
    const double rate = engine_rate(engine, before, engine->rules.fuel);
    add_heat(engine, ENGINE_STEP_SECONDS * rate);
    if (step_was_too_long(engine, before, rate))
        warning_add("the 30 ms step is too long for this formula; scale the rate down");
    engine->steps++;
    start_round_if_lit(engine);
    if (engine->phase == ROUND_RUNNING) step_round(engine);
}

/* Were wear its only cost, two presses would put engines 1 to 4 at rest on the damage threshold,
 * and beat the best play. */
static void backfire(Engine *engine) {
    engine->loss = fmin(engine->loss + engine->rules.wear_rate * WEAR_A_BACKFIRE, 1);
    add_wear(engine, WEAR_A_BACKFIRE);
}

void engine_ignite(Engine *engine) {
    if (engine->phase == ROUND_WRECKED) return;
    if (engine->phase == ROUND_RUNNING && engine_is_lit(engine)) backfire(engine);
    add_heat(engine, ENGINE_IGNITE_DEGREES);
    start_round_if_lit(engine);
}

void engine_warn_if_wrecked(const Engine *engine) {
    if (engine->phase == ROUND_WRECKED)
        warning_add("the engine was wrecked by wear, and then only cools, whatever its formula; "
                    "wear-rate = 0 keeps it running");
}

bool engine_is_lit(const Engine *engine) {
    return engine->phase != ROUND_WRECKED &&
           engine->temperature >= engine->rules.ignition_threshold;
}

bool engine_needs_lighting(const Engine *engine) {
    return engine->phase < ROUND_FINISHED && !engine_is_lit(engine);
}

double engine_power(const Engine *engine) {
    if (!engine_is_lit(engine)) return 0;
    return fmin(engine->temperature / engine->rules.damage_threshold, POWER_MAX);
}

double engine_seconds_left(const Engine *engine) {
    if (engine->phase == ROUND_FINISHED) return 0;
    if (engine->endless || engine->rules.wear_rate == 0) return -1;
    const double steps_left = steps_in(ENGINE_ROUND_SECONDS) - (double)engine->round_steps;
    return fmax(steps_left, 0) * ENGINE_STEP_SECONDS;
}

double engine_load_change_in(const Engine *engine) {
    return engine->next_load == engine->load ? -1 : engine->load_steps_left * ENGINE_STEP_SECONDS;
}
