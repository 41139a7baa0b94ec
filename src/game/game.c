#include "drover/game/game.h"

#include <stdlib.h>

#include "drover/base/warning.h"
#include "state.h"

#define RESULT_SLACK 0.0006 /* a saved result is written to the thousandth of a second */

/* Opening a scene */

static void game_free(Game *game) {
    field_free(&game->field);
    transcript_free(game);
    script_free(&game->own_script);
    scene_free(&game->loaded);
    if (game->now) scene_free(game->now);
    free(game->now);
}

static bool take_scene(Game *game, const Scene *scene, Error *error) {
    game->now = error_allocate(error, sizeof *game->now, "the scene");
    if (!game->now || !scene_copy(&game->loaded, scene, error)) return false;
    shapes_confine(&game->loaded.shapes, &scene->rules); /* a sweep may have shrunk the field */
    return scene_reseed(&game->loaded, game->plan.seed, error) &&
           scene_copy(game->now, &game->loaded, error) &&
           (game->plan.script || script_load_own(&game->own_script, scene, error));
}

/* Fills in a game that has only its plan and its run numbers. */
static bool game_start(Game *game, const Scene *scene, Error *error) {
    game->tended = game->plan.automatic;
    if (take_scene(game, scene, error) && run_start_field(game, game->plan.automatic, error)) {
        run_start_engine(game);
        transcript_start(game);
        scripted_rewind(game);
        run_coach(game);
        if (scripted_play_due(game, error)) return true;
    }
    game_free(game);
    return false;
}

Game *game_create(const Scene *scene, const GamePlan *plan, Error *error) {
    Game *game = error_allocate(error, sizeof *game, "the game");
    if (!game) return NULL;
    *game = (Game){.plan = *plan};
    if (game_start(game, scene, error)) return game;
    free(game);
    return NULL;
}

void game_destroy(Game *game) {
    if (game) game_free(game);
    free(game);
}

bool game_open(Game *game, const char *scene_name, Error *error) {
    Scene scene;
    if (!scene_load(&scene, &(SceneRequest){.name = scene_name}, error)) return false;

    /* A script, a log and --auto were meant for the scene that was named with them. */
    const bool seed_was_given =
        game->plan.keep_seed && !(game->loaded.has_seed && game->loaded.seed == game->plan.seed);
    const GamePlan plan = {.seed = game->plan.seed + !seed_was_given,
                           .keep_seed = seed_was_given,
                           .cpu = game->plan.cpu,
                           .has_reader = game->plan.has_reader};
    Game next = {.plan = plan_for_scene(plan, &scene),
                 .run_numbers = {game->run_numbers[0], game->run_numbers[1]}};
    const bool started = game_start(&next, &scene, error);
    scene_free(&scene);
    if (!started) return false;
    game_free(game);
    *game = next;
    return true;
}

void game_exchange(Game *first, Game *second) {
    const Game held = *first;
    *first = *second;
    *second = held;
}

/* Stepping */

static void step_engine(Game *game) {
    if (game->tended) stoker_tend(&game->stoker, &game->engine);
    game->now->engine.fuel = game->engine.rules.fuel;
    engine_step(&game->engine);
}

/* With no pen to hold them, the sheep would be driven on past their goal. */
static bool dog_is_resting(const Game *game) {
    return game->field.won && game_goal(game) == GOAL_CORNER && game_is_automatic(game);
}

/* A step of the field is the dog's move and then the flock's. Returns the dog that the flock fears.
 */
static const Hunter *open_step(Game *game) {
    Field *field = &game->field;
    if (dog_is_resting(game)) return NULL;
    const float power = game->now->steam ? (float)engine_power(&game->engine) : 1;
    if (!field->in_mid_step && field->dog) dog_step(field->dog, power);
    if (!field->in_mid_step && !field->dog) falcon_step(&field->falcon, field->flock, power);
    field->in_mid_step = true;
    return game_hunter(game);
}

bool game_begin_step(Game *game, double deadline) {
    return game->now->screen != SCREEN_FIELD || game->plan.log ||
           flock_prepare(game->field.flock, open_step(game), deadline);
}

static void step_field(Game *game) {
    Field *field = &game->field;
    flock_step(field->flock, open_step(game));
    field->in_mid_step = false;
    if (field->won || game_has_lost(game)) return;
    field->seconds += game_step_seconds(game, SCREEN_FIELD);
    field->won = goal_is_reached(field->flock);
}

/* Takes the shortest step that moves `screen` on, and keeps the other within a step of it. */
static void step_both(Game *game, Screen screen) {
    Field *field = &game->field;
    const double field_step = game_step_seconds(game, SCREEN_FIELD);
    if (screen == SCREEN_FIELD) {
        step_field(game);
        field->engine_debt += field_step;
        while (field->engine_debt + TIME_SLACK >= ENGINE_STEP_SECONDS) {
            step_engine(game);
            field->engine_debt -= ENGINE_STEP_SECONDS;
        }
    } else {
        while (field->engine_debt + TIME_SLACK < ENGINE_STEP_SECONDS) {
            step_field(game);
            field->engine_debt += field_step;
        }
        step_engine(game);
        field->engine_debt -= ENGINE_STEP_SECONDS;
    }
}

static void follow_ending(Game *game) {
    const double late = game->field.seconds - game->expected.seconds;
    const bool ended = game_has_won(game) || game_has_lost(game);
    if (ended) transcript_end(game);
    if (!game_is_replay(game) || game->expected.is_checked || !(ended || late > RESULT_SLACK))
        return;
    game->expected.is_checked = true;
    if (!ended || fabs(late) > RESULT_SLACK)
        warning_add("this replay differs from the run, which ended after %.2f s in drover %.20s",
                    game->expected.seconds, game->expected.release);
}

bool game_step(Game *game, Screen screen, Error *error) {
    if (game->now->steam)
        step_both(game, screen);
    else if (screen == SCREEN_FIELD)
        step_field(game);
    else
        step_engine(game);
    game->seconds += game_step_seconds(game, screen);
    if (screen == SCREEN_ENGINE && !game->now->steam && game->transcript)
        game->transcript->started += ENGINE_STEP_SECONDS;
    run_coach(game);
    follow_ending(game);
    return scripted_play_due(game, error);
}

double game_step_seconds(const Game *game, Screen screen) {
    if (screen == SCREEN_ENGINE) return ENGINE_STEP_SECONDS;
    return 1.0 / game->now->rules.pace;
}

/* Reading */

const Scene *game_scene(const Game *game) {
    return game->now;
}

const Scene *game_loaded_scene(const Game *game) {
    return &game->loaded;
}

const Narration *game_narration(const Game *game) {
    return &game->playback.narration;
}

const Flock *game_flock(const Game *game) {
    return game->field.flock;
}

const Dog *game_dog(const Game *game) {
    return game->field.dog;
}

const Hunter *game_hunter(const Game *game) {
    const Field *field = &game->field;
    if (field->dog) return dog_body(field->dog);
    return field->falcon.guide == GUIDE_AWAY ? NULL : &field->falcon.body;
}

bool game_is_automatic(const Game *game) {
    return field_is_automatic(&game->field);
}

const Engine *game_engine(const Game *game) {
    return &game->engine;
}

Screen game_screen(const Game *game) {
    return game->now->screen;
}

uint64_t game_seed(const Game *game) {
    return game->now->screen == SCREEN_FIELD ? flock_seed(game->field.flock) : game->engine.seed;
}

bool game_is_tended(const Game *game) {
    return game->tended;
}

double game_seconds(const Game *game) {
    return game->seconds;
}

double game_field_seconds(const Game *game) {
    return game->field.seconds;
}

bool game_is_edited(const Game *game) {
    const SceneChanges changes = scene_changes(game->now, &game->loaded);
    return changes.shapes || changes.formulas;
}

bool game_has_won(const Game *game) {
    return game->field.won;
}

bool game_has_lost(const Game *game) {
    return game->now->steam && game->engine.phase == ROUND_WRECKED && !game->field.won;
}

GoalKind game_goal(const Game *game) {
    return scene_goal(game->now);
}

Eligibility game_eligibility(const Game *game, Screen screen) {
    return game->eligibility[screen];
}

unsigned game_run_number(const Game *game, Screen screen) {
    return game->run_numbers[screen];
}
