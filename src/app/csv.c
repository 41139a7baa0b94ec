/* The four tables. Users script against their columns, so new ones go on the right. */
#include "batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "drover/engine/potential.h"
#include "drover/flock/measures.h"
#include "output.h"

enum { POTENTIAL_ROWS = 151 };

/* Finishes a row. */
static void print_numbers(const double *numbers, int count) {
    for (int i = 0; i < count; i++) printf(",%.9g", numbers[i] + 0.0); /* never -0 */
    putchar('\n');
}

static bool print_flock(const Game *game, int64_t step, Error *error) {
    const Flock *flock = game_flock(game);
    const Order order = measure_order(flock);
    Grouping grouping;
    if (!measure_grouping(flock, &grouping, error)) return false;
    const double row[] = {game_seconds(game),
                          flock_agents(flock)->count,
                          dog_penned_count(game_dog(game)),
                          game_has_won(game),
                          order.polarization,
                          order.rotation,
                          order.speed,
                          grouping.neighbors,
                          grouping.nearest,
                          grouping.groups,
                          grouping.largest};
    printf("%" PRId64, step);
    print_numbers(row, LENGTH(row));
    return true;
}

static bool print_agents(const Game *game, int64_t step, Error *error) {
    const Agents *agents = flock_agents(game_flock(game));
    const float *penned = flock_field(game_flock(game), "penned");
    int *place_of = calloc((size_t)agents->count + 1, sizeof *place_of);
    if (!place_of) return error_no_memory(error, "the table of agents");
    for (int i = 0; i < agents->count; i++) place_of[agents->id[i]] = i;
    for (int id = 0; id < agents->count && !ferror(stdout); id++) {
        const int i = place_of[id];
        const double row[] = {agents->x[i], agents->y[i], agents->vx[i], agents->vy[i],
                              penned ? penned[i] : 0};
        printf("%" PRId64 ",%d", step, id);
        print_numbers(row, LENGTH(row));
    }
    free(place_of);
    return true;
}

static bool print_engine(const Game *game, int64_t step, Error *error) {
    const Engine *engine = game_engine(game);
    const double rate = engine_rate(engine, engine->temperature, engine->rules.fuel);
    const double row[] = {game_seconds(game), engine->rules.fuel, engine->temperature, rate,
                          engine->energy,     engine->wear};
    printf("%" PRId64, step);
    print_numbers(row, LENGTH(row));
    return output_check(error);
}

static void print_potential(const Engine *engine) {
    const double fuel = engine->rules.fuel;
    double here[POTENTIAL_ROWS], less[POTENTIAL_ROWS], more[POTENTIAL_ROWS];
    potential_sample(engine, fuel, here, POTENTIAL_ROWS);
    potential_sample(engine, fuel - ENGINE_FUEL_MARGIN, less, POTENTIAL_ROWS);
    potential_sample(engine, fuel + ENGINE_FUEL_MARGIN, more, POTENTIAL_ROWS);
    for (int i = 0; i < POTENTIAL_ROWS; i++) {
        const double temperature = ENGINE_GRAPH_TOP * i / (POTENTIAL_ROWS - 1);
        const double row[] = {engine_rate(engine, temperature, fuel), here[i], less[i], more[i]};
        printf("%.9g", temperature);
        print_numbers(row, LENGTH(row));
    }
}

static const struct {
    const char *header;
    Screen screen;
    bool (*print_step)(const Game *game, int64_t step, Error *error);
} tables[] = {
    [TABLE_FLOCK] = {"step,time,count,penned,won,polarization,rotation,speed,neighbors,nearest,"
                     "groups,largest",
                     SCREEN_FIELD, print_flock},
    [TABLE_AGENTS] = {"step,id,x,y,vx,vy,penned", SCREEN_FIELD, print_agents},
    [TABLE_ENGINE] = {"step,time,fuel,temperature,rate,energy,wear", SCREEN_ENGINE, print_engine},
    [TABLE_POTENTIAL] = {"temperature,rate,potential,less_fuel,more_fuel", SCREEN_ENGINE, NULL},
};

static bool print_steps(Game *game, const Options *options, Progress *progress, Error *error) {
    const bool shares_terminal = isatty(STDOUT_FILENO);
    for (int64_t step = 0;; step++) {
        const bool last = step == options->steps || game_has_won(game);
        if (last || step % options->every == 0) {
            if (shares_terminal) progress_hide(progress);
            if (!tables[options->table].print_step(game, step, error)) return false;
            /* Rows that come slowly go out at once, so that a reader, or its absence, is felt. */
            if (!(options->every > 1 ? output_flush(error) : output_check(error))) return false;
        }
        if (last) return true;
        progress_update(progress, step);
        if (!game_step(game, tables[options->table].screen, error)) return false;
    }
}

bool batch_csv(Game *game, const Options *options, Error *error) {
    const Command look = {COMMAND_SCREEN, .value = tables[options->table].screen};
    if (!game_apply(game, &look, error)) return false;
    puts(tables[options->table].header);
    if (options->table == TABLE_POTENTIAL) {
        print_potential(game_engine(game));
        return true;
    }
    Progress progress = progress_start(options->steps);
    const bool done = print_steps(game, options, &progress, error);
    progress_hide(&progress);
    return done;
}
