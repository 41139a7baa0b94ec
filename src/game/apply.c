/* What each command does. A command that changes the scene works on
 * a copy, which becomes the scene as it is now once the flock has taken it. */
#include "drover/base/warning.h"
#include "drover/game/game.h"
#include "state.h"

/* Changing the scene */

static bool retune_field(Game *game, const Scene *wanted, Error *error) {
    const int added = wanted->rules.count - game->now->rules.count;
    if (!flock_retune(game->field.flock, &wanted->rules, error)) return false;
    if (added != 0) game->field.spawned = 0;
    if (added > 0) game->field.won = false;
    *game->now = *wanted;
    return true;
}

static bool set(Game *game, const Command *command, Error *error) {
    Scene wanted = *game->now;
    Setting setting;
    if (!scene_find_setting(game->now, command->name, &setting, error)) return false;
    if (setting.param->step == 0)
        return error_input(error, "%s is fixed once a run starts", command->name);
    scene_put(&wanted, setting, command->value);
    if (scene_get(&wanted, setting) == scene_get(game->now, setting)) return true;

    const bool moves_flock = setting.group == SETTING_FIELD ||
                             (setting.group == SETTING_KNOB && model_follows_formula(wanted.model));
    const bool new_engine = wanted.engine.number != game->now->engine.number;
    if (!moves_flock) *game->now = wanted;
    if (moves_flock && !retune_field(game, &wanted, error)) return false;
    if (moves_flock && shapes_confine(&game->now->shapes, &wanted.rules))
        warning_add("a waypoint or the dog's start was off the field, and has been moved onto it");
    if (new_engine) {
        run_start_engine(game);
    } else {
        engine_retune(&game->engine, &wanted.engine);
        game->tended &= !(setting.param->flags & PARAM_PLAYED);
    }
    return true;
}

/* A formula that is being typed may wreck the engine on the way, so the next gets a new one. */
static bool set_formula(Game *game, const Command *command, Error *error) {
    Scene wanted = *game->now;
    if (!command_put_formula(command, &wanted, &(int){0}, error)) return false;
    if (!formula_is_engines(command->formula)) return retune_field(game, &wanted, error);
    param_put(engine_fuel_param(wanted.engine.number), &wanted.engine, game->now->engine.fuel);
    *game->now = wanted;
    if (game->engine.phase == ROUND_WRECKED)
        run_start_engine(game);
    else
        engine_retune(&game->engine, &wanted.engine);
    return true;
}

static bool say(Game *game, const Command *command, Error *error) {
    Scene wanted = *game->now;
    snprintf(wanted.rules.say, sizeof wanted.rules.say, "%s", command->text);
    return retune_field(game, &wanted, error);
}

static bool edit_field(Game *game, const Edit *edit, Error *error) {
    Field *field = &game->field;
    Scene *now = game->now;
    Shapes before = now->shapes, edited;
    if (!shapes_edit(&edited, &before, &now->rules, edit, error)) return false;
    now->shapes = edited;
    const bool reshaped = flock_reshape(field->flock, &before, error);
    Dog *dog = reshaped && field->dog ? dog_recreate(field->dog, error) : NULL;
    if (!reshaped || (field->dog && !dog)) {
        now->shapes = before;
        if (reshaped) flock_reshape(field->flock, &edited, &(Error){0});
        shapes_free(&edited);
        return false;
    }
    shapes_free(&before);
    dog_destroy(field->dog);
    field->dog = dog;
    field->won = field->won && goal_is_reached(field->flock);

    /* A built-in scene's about and hint describe its own field, so they go while it differs. */
    const bool keeps_words = !now->stock || shapes_equal(&edited, &game->loaded.shapes);
    snprintf(now->about, sizeof now->about, "%s", keeps_words ? game->loaded.about : "");
    snprintf(now->hint, sizeof now->hint, "%s", keeps_words ? game->loaded.hint : "");
    return true;
}

static bool spawn(Game *game, Vec3 near, Error *error) {
    if (!flock_spawn(game->field.flock, near, error)) return false;
    game->now->rules.count++;
    game->field.spawned++;
    game->field.won = false;
    return true;
}

/* The player's moves */

static void order_dog(Dog *dog, const Command *command) {
    switch (command->kind) {
    case COMMAND_DOG: dog_point(dog, command->vector); break;
    case COMMAND_STEER: dog_steer(dog, command->vector); break;
    case COMMAND_BARK: dog_bark(dog); break;
    case COMMAND_LIE: dog_lie(dog, command->value != 0); break;
    default: dog_dismiss(dog); break;
    }
}

static void order_falcon(Field *field, const Command *command) {
    if (command->kind == COMMAND_DISMISS) field->falcon.guide = GUIDE_AWAY;
    if (command->kind == COMMAND_DOG || command->kind == COMMAND_STEER)
        falcon_guide(&field->falcon, field->flock,
                     command->kind == COMMAND_DOG ? GUIDE_POINTER : GUIDE_KEYS,
                     vec3_above(command->vector, command->z));
}

static bool carry_out(Game *game, const Command *command, Error *error) {
    const bool on = command->value != 0;
    switch (command->kind) {
    case COMMAND_DOG:
    case COMMAND_STEER:
    case COMMAND_BARK:
    case COMMAND_LIE:
    case COMMAND_DISMISS:
        if (game->field.dog)
            order_dog(game->field.dog, command);
        else
            order_falcon(&game->field, command);
        break;
    case COMMAND_SPAWN: return spawn(game, vec3_above(command->vector, command->z), error);
    case COMMAND_AUTO: field_set_automatic(&game->field, on); break;
    case COMMAND_TEND:
        game->stoker = (Stoker){0};
        game->tended = on;
        break;
    case COMMAND_IGNITE:
        engine_ignite(&game->engine);
        game->tended = false;
        break;
    case COMMAND_SET:
    case COMMAND_SWITCH: return set(game, command, error);
    case COMMAND_FORMULA: return set_formula(game, command, error);
    case COMMAND_SAY: return say(game, command, error);
    case COMMAND_EDIT: return edit_field(game, &command->edit, error);
    case COMMAND_SCREEN: game->now->screen = on ? SCREEN_ENGINE : SCREEN_FIELD; break;
    case COMMAND_RESTART: return run_restart(game, error);
    case COMMAND_EXPECT:
        game->expected.release = command->text;
        game->expected.seconds = command->value;
        break;
    case COMMAND_CAPTION:
    case COMMAND_WAIT:
    case COMMAND_INSPECT: break; /* the playback's */
    }
    return true;
}

/* A wait is left out of the log, since its times already hold how long the reader took. */
bool game_apply(Game *game, const Command *command, Error *error) {
    if (!carry_out(game, command, error)) return false;
    if (!command_is_order(command)) run_judge(game);
    if (command->kind == COMMAND_RESTART || command->kind == COMMAND_SET) run_coach(game);
    if (command->kind == COMMAND_WAIT || command->kind == COMMAND_EXPECT) return true;
    if (game->plan.log) cue_print(&(Cue){game->seconds, *command}, game->now, game->plan.log);
    if (command->kind != COMMAND_RESTART) transcript_add(game, command);
    return true;
}
