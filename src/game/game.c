#include "drover/game/game.h"

#include <stdlib.h>

#include "game_private.h"

/* Clocks are sums of steps, so they are compared with a little slack. */
#define TIME_SLACK 1e-6

/* Opening a scene */

static void game_free(Game *game) {
    field_free(&game->field);
    script_free(&game->own_script);
    if (game->scene) scene_free(game->scene);
    free(game->scene);
}

/* Fills in a game that has only its plan and its run numbers. */
static bool game_start(Game *game, const Scene *scene, Error *error) {
    game->scene = malloc(sizeof *game->scene);
    if (!game->scene) return error_no_memory(error, "the scene");
    game->screen = scene->screen;
    game->look = scene->look;
    game->knobs = scene->knobs;
    game->tended = game->plan.automatic;
    game->engine.rules = scene->engine;
    const bool copied = scene_copy_for_seed(game->scene, scene, game->plan.seed, error);
    game->starting_count = game->scene->rules.count;
    const Script *script = game->plan.script;
    if (copied && (script || script_load_scenes(&game->own_script, scene, error)) &&
        run_start_field(game, game->scene->rules, game->plan.automatic, error)) {
        run_start_engine(game, scene->engine);
        game->playback = playback_start(script ? script : &game->own_script, game->plan.has_reader);
        if (commands_play_cues(game, error)) return true;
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

    /* A script and --auto were meant for the scene that was named with them. */
    const GamePlan plan = {.seed = game->plan.seed + !game->plan.keep_seed,
                           .keep_seed = game->plan.keep_seed,
                           .cpu = game->plan.cpu,
                           .has_reader = game->plan.has_reader};
    Game next = {.plan = plan, .run_numbers = {game->run_numbers[0], game->run_numbers[1]}};
    const bool started = game_start(&next, &scene, error);
    scene_free(&scene);
    if (!started) return false;
    game_free(game);
    *game = next;
    return true;
}

/* Stepping */

static void step_engine(Game *game) {
    if (game->tended) stoker_tend(&game->stoker, &game->engine);
    engine_step(&game->engine);
}

/* With no pen to hold them, the sheep would be driven on past their goal. */
static bool dog_is_resting(const Game *game) {
    return game->field.won && game_goal(game) == GOAL_CORNER && dog_is_automatic(game->field.dog);
}

static const Hunter *feared_dog(const Game *game) {
    return dog_is_resting(game) ? NULL : dog_body(game->field.dog);
}

static void move_dog(Game *game) {
    if (game->field.dog_has_moved || dog_is_resting(game)) return;
    dog_step(game->field.dog, game->scene->steam ? (float)engine_power(&game->engine) : 1);
    game->field.dog_has_moved = true;
}

bool game_prepare(Game *game, double deadline) {
    if (game->screen != SCREEN_FIELD) return true;
    move_dog(game);
    return flock_prepare(game->field.flock, feared_dog(game), deadline);
}

static void step_field(Game *game) {
    Field *field = &game->field;
    move_dog(game);
    flock_step(field->flock, feared_dog(game));
    field->dog_has_moved = false;
    if (field->won || game_has_lost(game)) return;
    field->seconds += game_step_seconds(game, SCREEN_FIELD);
    field->won = dog_has_won(field->dog);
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
    return commands_play_cues(game, error);
}

double game_step_seconds(const Game *game, Screen screen) {
    if (screen == SCREEN_ENGINE) return ENGINE_STEP_SECONDS;
    return 1.0 / flock_rules(game->field.flock)->pace;
}

/* Reading */

const Scene *game_scene(const Game *game) {
    return game->scene;
}

const Narration *game_narration(const Game *game) {
    return &game->playback.narration;
}

const Look *game_look(const Game *game) {
    return &game->look;
}

const Flock *game_flock(const Game *game) {
    return game->field.flock;
}

const Dog *game_dog(const Game *game) {
    return game->field.dog;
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
    return game->tended;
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

bool game_has_lost(const Game *game) {
    return game->scene->steam && game->engine.phase == ROUND_WRECKED && !game->field.won;
}

bool game_is_level(const Game *game) {
    return game_goal(game) == GOAL_PEN && game->scene->rules.pointer == POINTER_RUN;
}

GoalKind game_goal(const Game *game) {
    return dog_goal(game->field.dog).kind;
}

unsigned game_run_number(const Game *game, Screen screen) {
    return game->run_numbers[screen];
}
