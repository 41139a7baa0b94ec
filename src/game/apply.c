/* What each command does. */
#include "game_state.h"

static bool spawn(Game *game, Vec2 near, Error *error) {
    if (!flock_spawn(game->field.flock, near, error)) return false;
    game->scene->rules.count = flock_rules(game->field.flock)->count;
    game->field.won = false;
    standing_lower(game, SCREEN_FIELD, RUN_TUNED);
    return true;
}

static bool set_on_field(Game *game, Setting setting, double value, Error *error) {
    Rules rules = *flock_rules(game->field.flock);
    const int count_before = rules.count;
    param_put(setting.param, &rules, value);
    if (!flock_retune(game->field.flock, &rules, error)) return false;
    scene_put(game->scene, setting, value);
    if (rules.count != count_before) game->starting_count = rules.count;
    if (rules.count > count_before) game->field.won = false;
    standing_lower(game, SCREEN_FIELD, RUN_TUNED);
    return true;
}

static bool set_on_engine(Game *game, Setting setting, double value, Error *error) {
    scene_put(game->scene, setting, value);
    const EngineRules *rules = &game->scene->engine;
    if (rules->number != game->engine.rules.number) {
        game_restart_engine(game);
        /* Under steam, a new engine in mid-run would be a free repair. */
        if (game->scene->steam) standing_lower(game, SCREEN_FIELD, RUN_TUNED);
        return true;
    }
    game->engine.rules = *rules;
    if (param_is_played(setting.param)) return game_set_tended(game, false, error);
    standing_lower(game, SCREEN_ENGINE, RUN_TUNED);
    return true;
}

static bool set(Game *game, const char *name, double value, Error *error) {
    Setting setting;
    if (!scene_find_setting(game->scene, name, &setting, error)) return false;
    if (setting.param->step == 0) return error_input(error, "%s is fixed once a run starts", name);
    if (value == scene_get(game->scene, setting)) return true;
    return (setting.group == SETTING_FIELD ? set_on_field : set_on_engine)(game, setting, value,
                                                                           error);
}

bool game_apply(Game *game, const Command *command, Error *error) {
    Dog *herd = game->field.herd;
    const bool on = command->value != 0;
    switch (command->kind) {
    case COMMAND_DOG: dog_point(herd, command->vector); break;
    case COMMAND_STEER: dog_steer(herd, command->vector); break;
    case COMMAND_DISMISS: dog_dismiss(herd); break;
    case COMMAND_SPAWN: return spawn(game, command->vector, error);
    case COMMAND_AUTO:
        dog_set_automatic(herd, on);
        if (on) standing_lower(game, SCREEN_FIELD, RUN_HELPED);
        break;
    case COMMAND_TEND: return game_set_tended(game, on, error);
    case COMMAND_IGNITE: engine_ignite(&game->engine); return game_set_tended(game, false, error);
    case COMMAND_SET: return set(game, command->name, command->value, error);
    case COMMAND_SCREEN: game->screen = on ? SCREEN_ENGINE : SCREEN_FIELD; break;
    case COMMAND_RESTART: return game_restart(game, error);
    }
    return true;
}
