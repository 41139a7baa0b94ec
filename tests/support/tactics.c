/* What a person learns in the first level: stand behind sheep, as seen from the way to the gate,
 * and go round them to get there. Lengths are in columns. */
#include "tactics.h"

#define REACH 11.0f /* at which sheep notice most dogs */
#define LEAST_REACH 4.0f
#define LOOKOUT 20.0f /* for sheep that are coming */
#define FORESIGHT 6.0f
#define WALL_MARGIN 6.0f
#define WALL_WEIGHT 10.0f
#define HARM_WEIGHT 12.0f
#define NEUTRAL_COSINE 0.65f
#define HALF_WORTH_RUN 30.0f
#define LOYALTY 1.3f /* to the stand already chosen, and the ground near it */

static void find_homeward(Tactics *tactics) {
    const Sight *sight = &tactics->sight;
    float weights[SIGHT_CELLS];
    bool sources[SIGHT_CELLS];
    Ways ways;
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        sources[cell] = (sight->solid[cell] && !sight->gate[cell]) ||
                        (cell + 1) % SIGHT_COLUMNS <= 1; /* the first column, or the last */
    sight_find_ways(sight, sources, NULL, &ways);
    for (int cell = 0; cell < SIGHT_CELLS; cell++) {
        const float closeness = fmaxf(0, 1 - ways.cost[cell] / WALL_MARGIN);
        weights[cell] = 1 + WALL_WEIGHT * closeness * closeness;
    }
    sight_find_ways(sight, sight->gate, weights, &ways);
    for (int cell = 0; cell < SIGHT_CELLS; cell++) {
        const Vec2 here = sight_place(cell);
        int ahead = ways.next[cell];
        while (ways.next[ahead] != ahead && vec2_distance(here, sight_place(ahead)) < FORESIGHT &&
               (sight->gate[ways.next[ahead]] ||
                sight_is_clear(sight, here, sight_place(ways.next[ahead]))))
            ahead = ways.next[ahead];
        const Vec2 aim = vec2_add_scaled(sight_place(ahead), sight->inward, sight->gate[ahead]);
        tactics->homeward[cell] = vec2_unit(vec2_sub(aim, here));
    }
}

/* The good that a dog at one cell does to the sheep in another. */
static float effect(const Tactics *tactics, int dog, int sheep, float reach) {
    const Vec2 flight = vec2_sub(sight_place(sheep), sight_place(dog));
    const float range = vec2_length(flight);
    if (range >= reach || range == 0) return 0;
    const float cosine = vec2_dot(flight, tactics->homeward[sheep]) / range;
    return tactics->sight.sheep[sheep] * clamp_float(2 * (1 - range / reach), 0, 1) *
           (cosine - NEUTRAL_COSINE);
}

static void add_effects(const Tactics *tactics, int sheep, float *worth) {
    const int first = sight_cell(vec2_sub(sight_place(sheep), vec2(REACH, REACH)));
    const int last = sight_cell(vec2_add(sight_place(sheep), vec2(REACH, REACH)));
    for (int row = first / SIGHT_COLUMNS; row <= last / SIGHT_COLUMNS; row++)
        for (int column = first % SIGHT_COLUMNS; column <= last % SIGHT_COLUMNS; column++)
            worth[row * SIGHT_COLUMNS + column] +=
                effect(tactics, row * SIGHT_COLUMNS + column, sheep, tactics->reach);
}

static void find_ways_to(Tactics *tactics, int cell) {
    bool sources[SIGHT_CELLS] = {false};
    sources[cell] = true;
    sight_find_ways(&tactics->sight, sources, tactics->harm, &tactics->ways);
}

/* Sheep that stay calm close by show that this dog must go closer. */
static void judge_reach(Tactics *tactics) {
    const Sight *sight = &tactics->sight;
    int calm = 0, frightened = 0;
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        if (sight->sheep[cell] > 0 &&
            vec2_distance(sight_place(cell), sight_place(sight->dog)) < 0.8f * tactics->reach)
            ++*(sight->frightened[cell] ? &frightened : &calm);
    const float judged = tactics->reach * (calm > frightened ? 0.95f : 1.005f);
    tactics->reach = judged > 0 ? clamp_float(judged, LEAST_REACH, REACH) : REACH;
}

void tactics_think(Tactics *tactics, const Canvas *canvas) {
    const Sight *sight = &tactics->sight;
    float worth[SIGHT_CELLS] = {0}, most = 1 - NEUTRAL_COSINE, best = 0;
    if (sight_look(&tactics->sight, canvas)) find_homeward(tactics);
    judge_reach(tactics);
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        if (sight->sheep[cell] > 0) add_effects(tactics, cell, worth);
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        if (!sight->solid[cell] && worth[cell] > most) most = worth[cell];
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        tactics->harm[cell] = 1 + HARM_WEIGHT * clamp_float(-worth[cell] / most, 0, 1);

    find_ways_to(tactics, sight->dog);
    const Vec2 before = sight_place(tactics->stand);
    tactics->stand = sight->dog;
    for (int cell = 0; cell < SIGHT_CELLS; cell++) {
        const float loyalty = vec2_distance(before, sight_place(cell)) < REACH ? LOYALTY : 1;
        const float value = loyalty * worth[cell] / (HALF_WORTH_RUN + tactics->ways.cost[cell]);
        if (value <= best) continue;
        best = value;
        tactics->stand = cell;
    }
    find_ways_to(tactics, tactics->stand);
}

bool tactics_favor_barking(const Tactics *tactics) {
    float good = 0;
    for (int cell = 0; cell < SIGHT_CELLS; cell++)
        if (tactics->sight.sheep[cell] > 0)
            good += effect(tactics, tactics->sight.dog, cell, 2 * tactics->reach);
    return good > 0;
}

bool tactics_favor_lying(const Tactics *tactics) {
    const Sight *sight = &tactics->sight;
    float coming = 0, others = 0;
    for (int cell = 0; cell < SIGHT_CELLS; cell++) {
        const Vec2 to_dog = vec2_sub(sight_place(sight->dog), sight_place(cell));
        const Vec2 home = tactics->homeward[cell];
        if (sight->sheep[cell] == 0 || vec2_length(to_dog) > LOOKOUT) continue;
        const bool comes = vec2_dot(to_dog, home) > 0 && vec2_dot(sight->heading[cell], home) > 0;
        *(comes ? &coming : &others) += sight->sheep[cell];
    }
    return coming > others;
}
