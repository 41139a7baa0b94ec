/* Starting a run on either screen, with the settings in force, and whether it may set a record. */
#include <string.h>

#include "drover/game/game.h"
#include "game_private.h"

bool game_is_running(const Game *game, Screen screen) {
    return game->screen == screen || game->scene->steam;
}

/* Settings */

Scene game_current_scene(const Game *game) {
    Scene scene = *game->scene;
    scene.rules = *flock_rules(game->field.flock);
    /* A model may have fitted the field to the count, and will again. */
    scene.rules.width = game->scene->rules.width;
    scene.rules.height = game->scene->rules.height;
    scene.engine = game->engine.rules;
    scene.screen = game->screen;
    scene.look = game->look;
    scene.knobs = game->knobs;
    *scene.script = '\0';
    return scene;
}

double game_setting(const Game *game, Setting setting) {
    const Scene current = game_current_scene(game);
    return scene_get(&current, setting);
}

static double default_fuel(const Game *game) {
    const int number = game->engine.rules.number;
    if (number == game->scene->engine.number) return game->scene->engine.fuel;
    return engine_fuel_param(number)->initial;
}

double game_default_setting(const Game *game, Setting setting) {
    if (strcmp(setting.param->name, "fuel") == 0) return default_fuel(game);
    return scene_get(game->scene, setting);
}

/* Which runs may set a record */

/* Choosing the engine and its fuel is playing, not tuning. */
bool param_is_played(const Param *param) {
    return strcmp(param->name, "fuel") == 0 || strcmp(param->name, "engine") == 0;
}

/* A field's record belongs to a built-in scene, but an engine's to the engine, in any scene. */
static bool is_tuned(const Game *game, Screen screen) {
    if (screen == SCREEN_FIELD && !game->scene->stock) return true;
    const Scene current = game_current_scene(game);
    if (current.steam && current.engine.number != game->scene->engine.number) return true;
    const SettingGroup own = screen == SCREEN_FIELD ? SETTING_FIELD : SETTING_ENGINE;
    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(&current, settings);
    for (const Setting *setting = settings; setting < settings + count; setting++) {
        const bool matters =
            setting->group == own || (setting->group == SETTING_ENGINE && current.steam);
        const double usual =
            screen == SCREEN_FIELD ? scene_get(game->scene, *setting) : setting->param->initial;
        if (matters && !param_is_played(setting->param) && scene_get(&current, *setting) != usual)
            return true;
    }
    return false;
}

static void begin_run(Game *game, Screen screen) {
    const bool stoked = game->tended && (screen == SCREEN_ENGINE || game->scene->steam);
    const bool herded = screen == SCREEN_FIELD && dog_is_automatic(game->field.dog);
    const bool scripted = game->plan.script || *game->scene->script;
    game->eligibility[screen] = stoked || herded || scripted ? INELIGIBLE_HELPED
                                : is_tuned(game, screen)     ? INELIGIBLE_TUNED
                                                             : ELIGIBLE;
    game->run_numbers[screen]++;
}

/* The first reason is the one that stays. Under steam, the field's is the only record. */
void run_disqualify(Game *game, Screen screen, Eligibility reason) {
    Eligibility *eligibility = &game->eligibility[game->scene->steam ? SCREEN_FIELD : screen];
    if (*eligibility == ELIGIBLE) *eligibility = reason;
}

Eligibility game_eligibility(const Game *game, Screen screen) {
    if (screen == SCREEN_ENGINE && game->scene->steam) return INELIGIBLE_TUNED;
    return game->eligibility[screen];
}

/* Starting and restarting */

void field_free(Field *field) {
    dog_destroy(field->dog);
    flock_destroy(field->flock);
}

bool run_start_field(Game *game, Rules rules, bool automatic, Error *error) {
    rules.count = game->starting_count;
    const FlockPlan plan = {game->scene->model, &rules, &game->scene->shapes, game->plan.seed,
                            game->plan.cpu};
    Field field = {.flock = flock_create(&plan, error)};
    field.dog = field.flock ? dog_create(field.flock, error) : NULL;
    if (!field.dog) {
        field_free(&field);
        return false;
    }
    if (automatic) dog_set_automatic(field.dog, true);
    field_free(&game->field);
    game->field = field;
    begin_run(game, SCREEN_FIELD);
    return true;
}

void run_start_engine(Game *game, EngineRules rules) {
    game->engine = engine_start(&rules, game->plan.seed);
    game->engine.endless = game->scene->steam;
    begin_run(game, SCREEN_ENGINE);
}

/* A field that comes from the seed is made again. What the player has tuned stays. */
static bool restart_field(Game *game, Scene tuned, Error *error) {
    const bool automatic = dog_is_automatic(game->field.dog);
    if (!tuned.seeded.field) return run_start_field(game, tuned.rules, automatic, error);

    const int count_before = tuned.rules.count = game->starting_count;
    tuned.seeded.count &= count_before == game->scene->rules.count;
    Scene before = *game->scene, next;
    if (!scene_copy_for_seed(&next, &tuned, game->plan.seed, error)) return false;
    scene_free(&next);
    game->starting_count = next.rules.count;
    if (scene_copy_for_seed(game->scene, &before, game->plan.seed, error) &&
        run_start_field(game, next.rules, automatic, error)) {
        scene_free(&before);
        return true;
    }
    scene_free(game->scene);
    *game->scene = before;
    game->starting_count = count_before;
    return false;
}

bool run_restart(Game *game, Error *error) {
    Scene current = game_current_scene(game);
    const uint64_t seed = game->plan.seed;
    if (!game->plan.keep_seed) game->plan.seed++;
    if (game_is_running(game, SCREEN_FIELD) && !restart_field(game, current, error)) {
        game->plan.seed = seed;
        return false;
    }
    if (current.steam) current.engine.fuel = default_fuel(game);
    if (game_is_running(game, SCREEN_ENGINE)) run_start_engine(game, current.engine);
    return true;
}
