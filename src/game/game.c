#include "game_state.h"

#include <stdlib.h>

/* Clocks are sums of steps, so they are compared with a little slack. */
#define TIME_SLACK 1e-6

static Scene *scene_clone(const Scene *scene, Error *error) {
    Scene *clone = malloc(sizeof *clone);
    if (clone && scene_copy(clone, scene, error)) return clone;
    error_no_memory(error, "the scene");
    free(clone);
    return NULL;
}

static void scene_discard(Scene *scene) {
    if (scene) scene_free(scene);
    free(scene);
}

static void field_free(Field *field) {
    dog_destroy(field->herd);
    flock_destroy(field->flock);
}

static void game_free(Game *game) {
    field_free(&game->field);
    stoker_destroy(game->stoker);
    scene_discard(game->scene);
    scene_discard(game->original);
}

bool game_set_tended(Game *game, bool tended, Error *error) {
    Stoker *fresh = tended ? stoker_create(error) : NULL;
    if (tended && !fresh) return false;
    stoker_destroy(game->stoker);
    game->stoker = fresh;
    if (tended) standing_lower(game, SCREEN_ENGINE, RUN_HELPED);
    return true;
}

void game_restart_engine(Game *game) {
    game->engine = engine_start(&game->scene->engine, game->plan.seed);
    game->engine.endless = game->scene->steam;
    game->engine_standing = standing_at_start(game, SCREEN_ENGINE, game->stoker != NULL);
    game->run_numbers[SCREEN_ENGINE]++;
}

static bool restart_field(Game *game, bool automatic, Error *error) {
    Scene *scene = game->scene;
    Rules rules = scene->rules;
    rules.count = game->starting_count;
    const FlockPlan plan = {scene->model, &rules, &scene->shapes, game->plan.seed, game->plan.cpu};
    Field field = {.flock = flock_create(&plan, error)};
    field.herd = field.flock ? dog_create(field.flock, error) : NULL;
    if (!field.herd) {
        field_free(&field);
        return false;
    }
    if (automatic) dog_set_automatic(field.herd, true);
    scene->rules.count = rules.count;
    const bool helped = dog_is_automatic(field.herd) || (scene->steam && game->stoker);
    field.standing = standing_at_start(game, SCREEN_FIELD, helped);
    field_free(&game->field);
    game->field = field;
    game->run_numbers[SCREEN_FIELD]++;
    return true;
}

bool game_restart(Game *game, Error *error) {
    const bool steam = game->scene->steam;
    const uint64_t seed = game->plan.seed;
    if (!game->plan.keep_seed) game->plan.seed++;
    if ((game->screen == SCREEN_FIELD || steam) &&
        !restart_field(game, dog_is_automatic(game->field.herd), error)) {
        game->plan.seed = seed;
        return false;
    }
    if (steam) game->scene->engine.fuel = game_default_fuel(game);
    if (game->screen == SCREEN_ENGINE || steam) game_restart_engine(game);
    return true;
}

static bool play_cues(Game *game, Error *error) {
    const Script *script = game->plan.script;
    while (script && game->next_cue < script->count &&
           script->cues[game->next_cue].time <= game->seconds + TIME_SLACK)
        if (!game_apply(game, &script->cues[game->next_cue++].command, error)) return false;
    return true;
}

/* Fills in a game that has only its plan and its run numbers. */
static bool game_start(Game *game, const Scene *scene, Error *error) {
    game->scene = scene_clone(scene, error);
    game->original = scene_clone(scene, error);
    game->screen = scene->screen;
    game->starting_count = scene->rules.count;
    if (game->scene && game->original && game_set_tended(game, game->plan.automatic, error) &&
        restart_field(game, game->plan.automatic, error)) {
        game_restart_engine(game);
        if (play_cues(game, error)) return true;
    }
    game_free(game);
    return false;
}

Game *game_create(const Scene *scene, const GamePlan *plan, Error *error) {
    Game *game = malloc(sizeof *game);
    if (!game) {
        error_no_memory(error, "the game");
        return NULL;
    }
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

    /* A script and --auto were meant for the scene that was named with them. */
    const GamePlan plan = {.seed = game->plan.seed + !game->plan.keep_seed,
                           .keep_seed = game->plan.keep_seed,
                           .cpu = game->plan.cpu};
    Game next = {.plan = plan, .run_numbers = {game->run_numbers[0], game->run_numbers[1]}};
    const bool started = game_start(&next, &scene, error);
    scene_free(&scene);
    if (!started) return false;
    game_free(game);
    *game = next;
    return true;
}

static void step_engine(Game *game) {
    if (game->stoker) stoker_tend(game->stoker, &game->engine);
    game->scene->engine.fuel = game->engine.rules.fuel;
    engine_step(&game->engine);
}

static void move_dog(Game *game) {
    if (game->field.dog_has_moved) return;
    dog_step(game->field.herd, game->scene->steam ? (float)engine_power(&game->engine) : 1);
    game->field.dog_has_moved = true;
}

bool game_prepare(Game *game, double deadline) {
    if (game->screen != SCREEN_FIELD) return true;
    move_dog(game);
    return flock_prepare(game->field.flock, dog_body(game->field.herd), deadline);
}

static void step_field(Game *game) {
    Field *field = &game->field;
    const double seconds = game_step_seconds(game, SCREEN_FIELD);
    move_dog(game);
    flock_step(field->flock, dog_body(field->herd));
    field->dog_has_moved = false;
    if (field->won) return;
    field->seconds += seconds;
    field->won = dog_has_won(field->herd);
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

bool game_step(Game *game, Screen screen, Error *error) {
    if (game->scene->steam)
        step_both(game, screen);
    else if (screen == SCREEN_FIELD)
        step_field(game);
    else
        step_engine(game);
    game->seconds += game_step_seconds(game, screen);
    return play_cues(game, error);
}

double game_step_seconds(const Game *game, Screen screen) {
    return screen == SCREEN_ENGINE ? ENGINE_STEP_SECONDS : 1.0 / game->scene->rules.pace;
}

const Scene *game_scene(const Game *game) {
    return game->scene;
}

const Scene *game_original(const Game *game) {
    return game->original;
}

double game_default_fuel(const Game *game) {
    const int number = game->scene->engine.number;
    if (number == game->original->engine.number) return game->original->engine.fuel;
    return engine_fuel_param(number)->initial;
}

const Flock *game_flock(const Game *game) {
    return game->field.flock;
}

const Dog *game_dog(const Game *game) {
    return game->field.herd;
}

const Engine *game_engine(const Game *game) {
    return &game->engine;
}

Screen game_screen(const Game *game) {
    return game->screen;
}

uint64_t game_seed(const Game *game) {
    return game->screen == SCREEN_FIELD ? flock_seed(game->field.flock) : game->engine.seed;
}

bool game_is_tended(const Game *game) {
    return game->stoker != NULL;
}

double game_seconds(const Game *game) {
    return game->seconds;
}

double game_field_seconds(const Game *game) {
    return game->field.seconds;
}

bool game_has_won(const Game *game) {
    return game->field.won;
}

unsigned game_run_number(const Game *game, Screen screen) {
    return game->run_numbers[screen];
}
