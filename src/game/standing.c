/* Which runs may set a record. */
#include "game_state.h"

#include <string.h>

bool param_is_played(const Param *param) {
    return strcmp(param->name, "fuel") == 0 || strcmp(param->name, "engine") == 0;
}

/* A field's record belongs to a built-in scene, but an engine's to the engine, in any scene. */
static bool is_tuned(const Game *game, Screen screen) {
    const Scene *scene = game->scene;
    if (screen == SCREEN_FIELD && !game->original->stock) return true;
    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(scene, settings);
    for (int i = 0; i < count; i++) {
        const Setting setting = settings[i];
        if (param_is_played(setting.param)) continue;
        const double value = scene_get(scene, setting);
        if (screen == SCREEN_ENGINE) {
            if (setting.group == SETTING_ENGINE && value != setting.param->initial) return true;
        } else if (setting.group == SETTING_FIELD || scene->steam) {
            if (value != scene_get(game->original, setting)) return true;
        }
    }
    return false;
}

Standing standing_at_start(const Game *game, Screen screen, bool helped) {
    if (helped || game->plan.script) return RUN_HELPED;
    return is_tuned(game, screen) ? RUN_TUNED : RUN_FAIR;
}

void standing_lower(Game *game, Screen screen, Standing reason) {
    const bool field = screen == SCREEN_FIELD || game->scene->steam;
    Standing *standing = field ? &game->field.standing : &game->engine_standing;
    if (*standing == RUN_FAIR) *standing = reason;
}

Standing game_standing(const Game *game, Screen screen) {
    if (screen == SCREEN_FIELD) return game->field.standing;
    return game->scene->steam ? RUN_TUNED : game->engine_standing;
}
