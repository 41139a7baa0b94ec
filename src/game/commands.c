/* What each command does, and the playing of a script's. */
#include "drover/game/game.h"
#include "game_private.h"

static void set_tended(Game *game, bool tended) {
    game->stoker = (Stoker){0};
    game->tended = tended;
    if (tended) run_disqualify(game, SCREEN_ENGINE, INELIGIBLE_HELPED);
}

static bool spawn(Game *game, Vec3 near, Error *error) {
    if (!flock_spawn(game->field.flock, near, error)) return false;
    game->field.won = false;
    run_disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
    return true;
}

static bool retune_field(Game *game, const Rules *rules, Error *error) {
    const int count_before = flock_rules(game->field.flock)->count;
    if (!flock_retune(game->field.flock, rules, error)) return false;
    if (rules->count != count_before) game->starting_count = rules->count;
    if (rules->count > count_before) game->field.won = false;
    run_disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
    return true;
}

static void retune_engine(Game *game, const EngineRules *rules, const Param *param) {
    if (rules->number != game->engine.rules.number) {
        run_start_engine(game, *rules);
        /* Under steam, a new engine in mid-run would be a free repair. */
        if (game->scene->steam) run_disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
        return;
    }
    engine_retune(&game->engine, rules);
    game->tended &= !param_is_played(param);
    if (!param_is_played(param)) run_disqualify(game, SCREEN_ENGINE, INELIGIBLE_TUNED);
}

static bool turn_knob(Game *game, const Scene *wanted, Error *error) {
    if (model_follows_formula(wanted->model) && !retune_field(game, &wanted->rules, error))
        return false;
    engine_retune(&game->engine, &wanted->engine);
    game->knobs = wanted->knobs;
    return true;
}

/* A formula that is being typed may wreck the engine on the way, so the next gets a new one. */
static bool set_formula(Game *game, const Command *command, Error *error) {
    Scene wanted = game_current_scene(game);
    FormulaUse use;
    if (!formula_use_find(command->name, &use))
        return error_input(error, "'%.40s' is not a formula", command->name);
    if (!scene_put_formula(&wanted, use, command->text, &(int){0}, error)) return false;
    if (!formula_is_engines(use)) return retune_field(game, &wanted.rules, error);
    const Param *fuel = engine_fuel_param(ENGINE_OWN);
    param_put(fuel, &wanted.engine, game->engine.rules.fuel);
    if (game->engine.phase != ROUND_WRECKED)
        engine_retune(&game->engine, &wanted.engine);
    else
        run_start_engine(game, wanted.engine);
    run_disqualify(game, SCREEN_ENGINE, INELIGIBLE_TUNED);
    return true;
}

static bool set(Game *game, const Command *command, Error *error) {
    Scene wanted = game_current_scene(game);
    Setting setting;
    if (!scene_find_setting(&wanted, command->name, &setting, error)) return false;
    if (command->kind != COMMAND_LOOK && setting.param->step == 0)
        return error_input(error, "%s is fixed once a run starts", command->name);
    if (command->value == scene_get(&wanted, setting)) return true;
    scene_put(&wanted, setting, command->value);
    switch (setting.group) {
    case SETTING_FIELD: return retune_field(game, &wanted.rules, error);
    case SETTING_ENGINE: retune_engine(game, &wanted.engine, setting.param); break;
    case SETTING_KNOB: return turn_knob(game, &wanted, error);
    case SETTING_SCENE: game->look = wanted.look; break;
    }
    return true;
}

static bool edit_field(Game *game, const Edit *edit, Error *error) {
    Field *field = &game->field;
    const Scene current = game_current_scene(game);
    Scene edited;
    if (!scene_edit(&edited, &current, edit, error)) return false;
    Scene before = *game->scene;
    game->scene->shapes = edited.shapes;
    const bool reshaped = flock_reshape(field->flock, &before.shapes, error);
    Dog *dog = reshaped ? dog_recreate(field->dog, error) : NULL;
    if (!dog) {
        game->scene->shapes = before.shapes;
        if (reshaped) flock_reshape(field->flock, &edited.shapes, &(Error){0});
        scene_free(&edited);
        return false;
    }
    scene_free(&before);
    /* Our words were about the field as it was: that everyone has it, for example. */
    if (game->scene->stock) *game->scene->about = *game->scene->hint = '\0';
    game->scene->stock = game->scene->seeded.field = false;
    dog_destroy(field->dog);
    field->dog = dog;
    field->won = field->won && dog_has_won(dog);
    run_disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
    return true;
}

static bool apply(Game *game, const Command *command, Error *error) {
    Dog *dog = game->field.dog;
    const bool on = command->value != 0;
    const Vec3 vector = vec3_above(command->vector, command->z);
    switch (command->kind) {
    case COMMAND_DOG: dog_point3(dog, vector); break;
    case COMMAND_STEER: dog_steer3(dog, vector); break;
    case COMMAND_BARK: dog_bark(dog); break;
    case COMMAND_LIE: dog_lie(dog, on); break;
    case COMMAND_DISMISS: dog_dismiss(dog); break;
    case COMMAND_SPAWN: return spawn(game, vector, error);
    case COMMAND_AUTO:
        dog_set_automatic(dog, on);
        if (on) run_disqualify(game, SCREEN_FIELD, INELIGIBLE_HELPED);
        break;
    case COMMAND_TEND: set_tended(game, on); break;
    case COMMAND_IGNITE:
        engine_ignite(&game->engine);
        game->tended = false;
        break;
    case COMMAND_SET:
    case COMMAND_SWITCH:
    case COMMAND_LOOK: return set(game, command, error);
    case COMMAND_FORMULA: return set_formula(game, command, error);
    case COMMAND_EDIT: return edit_field(game, command->edit, error);
    case COMMAND_SCREEN: game->screen = on ? SCREEN_ENGINE : SCREEN_FIELD; break;
    case COMMAND_RESTART: return run_restart(game, error);
    case COMMAND_PAGE:
    case COMMAND_CAPTION:
    case COMMAND_WAIT:
    case COMMAND_INSPECT: break; /* the playback's */
    }
    return true;
}

/* Cues that fall due together cost one sort of the flock. A run that is restarted as soon as it
 * starts leaves nothing but a used seed, so it is not made. */
bool commands_play_cues(Game *game, Error *error) {
    bool ok = true;
    for (const Command *command; ok && (command = playback_due(&game->playback, game->seconds));) {
        playback_pass(&game->playback, game->seconds);
        const Command *next = playback_due(&game->playback, game->seconds);
        if (command->kind == COMMAND_RESTART && next && next->kind == COMMAND_RESTART) {
            game->plan.seed += !game->plan.keep_seed;
            continue;
        }
        flock_begin_changes(game->field.flock);
        ok = apply(game, command, error);
    }
    flock_end_changes(game->field.flock);
    return ok;
}

/* Undoes what a script may have set. The agents stay where they are. */
static bool restore_settings(Game *game, Error *error) {
    const Scene *scene = game->scene;
    if (!retune_field(game, &scene->rules, error)) return false;
    dog_set_automatic(game->field.dog, game->plan.automatic);
    if (!game->plan.automatic && !scene->shapes.has_dog) dog_dismiss(game->field.dog);
    engine_retune(&game->engine, &scene->engine);
    game->knobs = scene->knobs;
    game->screen = scene->screen;
    return true;
}

bool game_apply(Game *game, const Command *command, Error *error) {
    if (command->kind != COMMAND_PAGE) return apply(game, command, error);
    const Narration *narration = &game->playback.narration;
    const int page = clamp_int(narration->page + (int)command->value, 0, narration->pages);
    if (page < narration->page && !restore_settings(game, error)) return false;
    playback_turn_to(&game->playback, page, game->seconds);
    return commands_play_cues(game, error);
}
