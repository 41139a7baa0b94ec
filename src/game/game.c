#include "drover/game/game.h"

#include <stdlib.h>
#include <string.h>

#include "drover/engine/stoker.h"
#include "playback.h"

/* Clocks are sums of steps, so they are compared with a little slack. */
#define TIME_SLACK 1e-6

typedef struct {
    Flock *flock;
    Dog *dog;
    double seconds;
    double engine_debt; /* steam: seconds by which the engine is behind the field */
    bool dog_has_moved; /* for the step to come, which is being prepared */
    bool won;
} Field;

struct Game {
    Scene *scene; /* on the heap, because the flock points at its shapes */
    GamePlan plan;
    Screen screen;
    Look look;
    Knobs knobs;
    double seconds;
    Script own_script; /* the scene's, if the plan has none */
    Playback playback;
    unsigned run_numbers[SCREENS];
    Eligibility eligibility[SCREENS];

    Field field;
    int starting_count; /* what a restart brings back: agents added by hand do not count */

    Engine engine;
    Stoker stoker;
    bool tended; /* by the stoker, not the player */
};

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
static bool is_played(const Param *param) {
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
        if (matters && !is_played(setting->param) && scene_get(&current, *setting) != usual)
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
static void disqualify(Game *game, Screen screen, Eligibility reason) {
    Eligibility *eligibility = &game->eligibility[game->scene->steam ? SCREEN_FIELD : screen];
    if (*eligibility == ELIGIBLE) *eligibility = reason;
}

Eligibility game_eligibility(const Game *game, Screen screen) {
    if (screen == SCREEN_ENGINE && game->scene->steam) return INELIGIBLE_TUNED;
    return game->eligibility[screen];
}

/* Starting and restarting */

static void field_free(Field *field) {
    dog_destroy(field->dog);
    flock_destroy(field->flock);
}

static bool start_field(Game *game, Rules rules, bool automatic, Error *error) {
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

static void start_engine(Game *game, EngineRules rules) {
    game->engine = engine_start(&rules, game->plan.seed);
    game->engine.endless = game->scene->steam;
    begin_run(game, SCREEN_ENGINE);
}

/* A field that comes from the seed is made again. What the player has tuned stays. */
static bool restart_field(Game *game, Scene tuned, Error *error) {
    const bool automatic = dog_is_automatic(game->field.dog);
    if (!tuned.seeded.field) return start_field(game, tuned.rules, automatic, error);

    const int count_before = tuned.rules.count = game->starting_count;
    tuned.seeded.count &= count_before == game->scene->rules.count;
    Scene before = *game->scene, next;
    if (!scene_copy_for_seed(&next, &tuned, game->plan.seed, error)) return false;
    scene_free(&next);
    game->starting_count = next.rules.count;
    if (scene_copy_for_seed(game->scene, &before, game->plan.seed, error) &&
        start_field(game, next.rules, automatic, error)) {
        scene_free(&before);
        return true;
    }
    scene_free(game->scene);
    *game->scene = before;
    game->starting_count = count_before;
    return false;
}

static bool restart(Game *game, Error *error) {
    Scene current = game_current_scene(game);
    const uint64_t seed = game->plan.seed;
    if (!game->plan.keep_seed) game->plan.seed++;
    if (game_is_running(game, SCREEN_FIELD) && !restart_field(game, current, error)) {
        game->plan.seed = seed;
        return false;
    }
    if (current.steam) current.engine.fuel = default_fuel(game);
    if (game_is_running(game, SCREEN_ENGINE)) start_engine(game, current.engine);
    return true;
}

/* Commands */

static void set_tended(Game *game, bool tended) {
    game->stoker = (Stoker){0};
    game->tended = tended;
    if (tended) disqualify(game, SCREEN_ENGINE, INELIGIBLE_HELPED);
}

static bool spawn(Game *game, Vec3 near, Error *error) {
    if (!flock_spawn3(game->field.flock, near, error)) return false;
    game->field.won = false;
    disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
    return true;
}

static bool retune_field(Game *game, const Rules *rules, Error *error) {
    const int count_before = flock_rules(game->field.flock)->count;
    if (!flock_retune(game->field.flock, rules, error)) return false;
    if (rules->count != count_before) game->starting_count = rules->count;
    if (rules->count > count_before) game->field.won = false;
    disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
    return true;
}

static void retune_engine(Game *game, const EngineRules *rules, const Param *param) {
    if (rules->number != game->engine.rules.number) {
        start_engine(game, *rules);
        /* Under steam, a new engine in mid-run would be a free repair. */
        if (game->scene->steam) disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
        return;
    }
    engine_retune(&game->engine, rules);
    game->tended &= !is_played(param);
    if (!is_played(param)) disqualify(game, SCREEN_ENGINE, INELIGIBLE_TUNED);
}

static bool turn_knob(Game *game, const Scene *wanted, Error *error) {
    if (wanted->model == &FORMULA_MODEL && !retune_field(game, &wanted->rules, error)) return false;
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
        start_engine(game, wanted.engine);
    disqualify(game, SCREEN_ENGINE, INELIGIBLE_TUNED);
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
    game->scene->stock = game->scene->seeded.field = false;
    dog_destroy(field->dog);
    field->dog = dog;
    field->won = field->won && dog_has_won(dog);
    disqualify(game, SCREEN_FIELD, INELIGIBLE_TUNED);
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
        if (on) disqualify(game, SCREEN_FIELD, INELIGIBLE_HELPED);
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
    case COMMAND_RESTART: return restart(game, error);
    case COMMAND_PAGE:
    case COMMAND_CAPTION:
    case COMMAND_WAIT:
    case COMMAND_INSPECT: break; /* the playback's */
    }
    return true;
}

/* Cues that fall due together cost one sort of the flock. A run that is restarted as soon as it
 * starts leaves nothing but a used seed, so it is not made. */
static bool play_cues(Game *game, Error *error) {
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
    return play_cues(game, error);
}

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
        start_field(game, game->scene->rules, game->plan.automatic, error)) {
        start_engine(game, scene->engine);
        game->playback = playback_start(script ? script : &game->own_script, game->plan.has_reader);
        if (play_cues(game, error)) return true;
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
    return play_cues(game, error);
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

bool game_is_running(const Game *game, Screen screen) {
    return game->screen == screen || game->scene->steam;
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
