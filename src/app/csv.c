/* The tables. Users script against their columns, so new ones go on the right. */
#include "batch.h"

#include <inttypes.h>
#include <stdlib.h>

#include "columns.h"
#include "drover/base/clock.h"
#include "drover/engine/potential.h"
#include "output.h"

#define FLUSH_SECONDS 0.1

enum { POTENTIAL_ROWS_A_DEGREE = 10, EQUILIBRIA_FUELS = 101 };

static bool print_flock(const Game *game, int64_t step, Error *error) {
    enum { FIRST_MEASURE = 4 };
    const Flock *flock = game_flock(game);
    double row[FIRST_MEASURE + MEASURES] = {game_seconds(game), flock_agents(flock)->count,
                                            goal_penned_count(game_flock(game)),
                                            game_has_won(game)};
    if (!columns_measure(flock, MEASURES, row + FIRST_MEASURE, error)) return false;
    printf("%" PRId64 ",", step);
    output_row(row, LENGTH(row));
    return true;
}

static bool print_dog(const Game *game, int64_t step, Error *error) {
    const Hunter *dog = game_hunter(game);
    if (!dog) return true;
    const double row[] = {game_seconds(game), dog->position.x, dog->position.y};
    printf("%" PRId64 ",", step);
    output_row(row, LENGTH(row));
    return output_check(error);
}

static bool print_agents(const Game *game, int64_t step, Error *error) {
    const Agents *agents = flock_agents(game_flock(game));
    const float *penned = flock_attribute(game_flock(game), ATTRIBUTE_PENNED);
    const float *z = agents->z, *vz = agents->vz;
    int *place_of = calloc((size_t)agents->count + 1, sizeof *place_of);
    if (!place_of) return error_no_memory(error, "the table of agents");
    for (int i = 0; i < agents->count; i++) place_of[agents->id[i]] = i;
    for (int id = 0; id < agents->count && !ferror(stdout); id++) {
        const int i = place_of[id];
        const double row[] = {agents->x[i],           agents->y[i], agents->vx[i], agents->vy[i],
                              penned ? penned[i] : 0, z ? z[i] : 0, vz ? vz[i] : 0};
        printf("%" PRId64 ",%d,", step, id);
        output_row(row, LENGTH(row));
    }
    free(place_of);
    return true;
}

static bool print_engine(const Game *game, int64_t step, Error *error) {
    const Engine *engine = game_engine(game);
    const double rate = engine_rate(engine, engine->temperature, engine->rules.fuel);
    const double row[] = {game_seconds(game), engine->rules.fuel, engine->temperature, rate,
                          engine->energy,     engine->wear,       engine->load};
    printf("%" PRId64 ",", step);
    output_row(row, LENGTH(row));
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
        printf("%.9g,", temperature);
        output_row(row, LENGTH(row));
    }
    free(here);
    return true;
}

static bool print_equilibria(const Engine *engine, Error *error) {
    const double most_fuel = engine_fuel_param(engine->rules.number)->max;
    bool warned = false;
    for (int i = 0; i < EQUILIBRIA_FUELS; i++) {
        const double fuel = most_fuel * i / (EQUILIBRIA_FUELS - 1);
        warned = warned || potential_warn_of_more(engine, fuel);
        Balance balances[BALANCES_MAX];
        const int count = potential_balances(engine, fuel, balances);
        for (const Balance *balance = balances; balance < balances + count; balance++) {
            if (!balance->is_resting_point) continue;
            printf("%.9g,", fuel);
            output_row((double[]){balance->temperature, balance->stable}, 2);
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
    [TABLE_FLOCK] = {"step,time,count,penned,won," MEASURE_NAMES, SCREEN_FIELD, print_flock, NULL},
    [TABLE_AGENTS] = {"step,id,x,y,vx,vy,penned,z,vz", SCREEN_FIELD, print_agents, NULL},
    [TABLE_ENGINE] = {"step,time,fuel,temperature,rate,energy,wear,load", SCREEN_ENGINE,
                      print_engine, NULL},
    [TABLE_POTENTIAL] = {"temperature,rate,potential,less_fuel,more_fuel", SCREEN_ENGINE, NULL,
                         print_potential},
    [TABLE_EQUILIBRIA] = {"fuel,temperature,stable", SCREEN_ENGINE, NULL, print_equilibria},
    [TABLE_DOG] = {"step,time,x,y", SCREEN_FIELD, print_dog, NULL},
};

static bool print_steps(Game *game, const Options *options, Progress *progress, Error *error) {
    double flushed = 0;
    for (int64_t step = 0;; step++) {
        const bool last = step == options->steps || game_has_won(game);
        if (last || step % options->every == 0) {
            progress_make_way(progress);
            if (!tables[options->table].print_step(game, step, error)) return false;
        }
        /* Rows that come slowly do not wait for more, so that an interrupt cannot lose them. */
        if (clock_seconds() > flushed + FLUSH_SECONDS) {
            if (!output_flush(error)) return false;
            flushed = clock_seconds();
        }
        if (last) return true;
        progress_update(progress, step);
        if (!game_step(game, tables[options->table].screen, error)) return false;
        output_note_sampling(game);
        engine_warn_if_wrecked(game_engine(game));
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
