/* The tables. Users script against their columns, so new ones go on the right. */
#include "batch.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "drover/engine/potential.h"
#include "drover/flock/measures.h"
#include "output.h"

enum { POTENTIAL_ROWS_A_DEGREE = 10, EQUILIBRIA_FUELS = 101 };

/* Finishes a row. It never has -0, nor a denormal number, which awk would take for text. */
static void print_numbers(const double *numbers, int count) {
    for (int i = 0; i < count; i++) printf(",%.9g", fabs(numbers[i]) < DBL_MIN ? 0 : numbers[i]);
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
                          engine->energy,     engine->wear,       engine->load};
    printf("%" PRId64, step);
    print_numbers(row, LENGTH(row));
    return output_check(error);
}

static bool print_potential(const Engine *engine, Error *error) {
    const double fuel = engine->rules.fuel, top = engine_graph_top(&engine->rules);
    const int count = (int)top * POTENTIAL_ROWS_A_DEGREE + 1;
    double *here = error_allocate(error, 3 * (size_t)count * sizeof *here, "the potential");
    if (!here) return false;
    double *less = here + count, *more = less + count;
    potential_sample(engine, fuel, here, count);
    potential_sample(engine, fuel - ENGINE_FUEL_MARGIN, less, count);
    potential_sample(engine, fuel + ENGINE_FUEL_MARGIN, more, count);
    for (int i = 0; i < count; i++) {
        const double temperature = top * i / (count - 1);
        const double row[] = {engine_rate(engine, temperature, fuel), here[i], less[i], more[i]};
        printf("%.9g", temperature);
        print_numbers(row, LENGTH(row));
    }
    free(here);
    return true;
}

static bool print_equilibria(const Engine *engine, Error *error) {
    const double most_fuel = engine_fuel_param(engine->rules.number)->max;
    for (int i = 0; i < EQUILIBRIA_FUELS; i++) {
        const double fuel = most_fuel * i / (EQUILIBRIA_FUELS - 1);
        Balance balances[BALANCES_MAX];
        const int count = potential_balances(engine, fuel, balances);
        for (const Balance *balance = balances; balance < balances + count; balance++) {
            if (!balance->is_resting_point) continue;
            printf("%.9g", fuel);
            print_numbers((double[]){balance->temperature, balance->stable}, 2);
        }
    }
    return output_check(error);
}

static const struct {
    const char *header;
    Screen screen;
    bool (*print_step)(const Game *game, int64_t step, Error *error);
    bool (*print_whole)(const Engine *engine, Error *error); /* for a table with no steps */
} tables[] = {
    [TABLE_FLOCK] = {"step,time,count,penned,won,polarization,rotation,speed,neighbors,nearest,"
                     "groups,largest",
                     SCREEN_FIELD, print_flock, NULL},
    [TABLE_AGENTS] = {"step,id,x,y,vx,vy,penned", SCREEN_FIELD, print_agents, NULL},
    [TABLE_ENGINE] = {"step,time,fuel,temperature,rate,energy,wear,load", SCREEN_ENGINE,
                      print_engine, NULL},
    [TABLE_POTENTIAL] = {"temperature,rate,potential,less_fuel,more_fuel", SCREEN_ENGINE, NULL,
                         print_potential},
    [TABLE_EQUILIBRIA] = {"fuel,temperature,stable", SCREEN_ENGINE, NULL, print_equilibria},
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
    if (tables[options->table].print_whole)
        return tables[options->table].print_whole(game_engine(game), error);
    Progress progress = progress_start(options->steps);
    const bool done = print_steps(game, options, &progress, error);
    progress_hide(&progress);
    return done;
}
