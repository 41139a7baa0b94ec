#include "drover/game/script.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/param.h"
#include "drover/scene/doubts.h"
#include "drover/scene/words.h"

enum { FIRST_ARGUMENT = 2 /* after the time and the verb */ };

#define TIME_MAX 1e9

typedef struct {
    const char *name, *form;
    CommandKind kind;
    int arguments;
} Verb;

static const Verb verbs[] = {
    {"dog", "TIME dog X Y", COMMAND_DOG, 2},
    {"steer", "TIME steer DX DY", COMMAND_STEER, 2},
    {"bark", "TIME bark", COMMAND_BARK, 0},
    {"lie", "TIME lie on|off", COMMAND_LIE, 1},
    {"dismiss", "TIME dismiss", COMMAND_DISMISS, 0},
    {"spawn", "TIME spawn X Y", COMMAND_SPAWN, 2},
    {"auto", "TIME auto on|off", COMMAND_AUTO, 1},
    {"tend", "TIME tend on|off", COMMAND_TEND, 1},
    {"ignite", "TIME ignite", COMMAND_IGNITE, 0},
    {"set", "TIME set NAME VALUE", COMMAND_SET, 2},
    {"screen", "TIME screen field|engine", COMMAND_SCREEN, 1},
    {"restart", "TIME restart", COMMAND_RESTART, 0},
};

static const Param time_row = {"the time", PARAM_REAL, STORED_DOUBLE, .max = TIME_MAX};
static const Param coordinate_row = {"a coordinate", PARAM_REAL, STORED_FLOAT,
                                     .min = -COORDINATE_MAX, .max = COORDINATE_MAX};

typedef struct {
    Script *script;
    const Scene *scene;
} Loader;

const char *script_form(int index) {
    return index < LENGTH(verbs) ? verbs[index].form : NULL;
}

static const Verb *find_verb(const char *name, Error *error) {
    const char *names[LENGTH(verbs)];
    for (int i = 0; i < LENGTH(verbs); i++) names[i] = verbs[i].name;
    const Param choice = {"the command", PARAM_CHOICE, .max = LENGTH(verbs) - 1, .choices = names};
    double index = 0;
    return param_parse(&choice, name, &index, error) ? &verbs[(int)index] : NULL;
}

static bool read_vector(char *const *arguments, Command *command, Error *error) {
    double x = 0, y = 0;
    if (!param_parse(&coordinate_row, arguments[0], &x, error) ||
        !param_parse(&coordinate_row, arguments[1], &y, error))
        return false;
    command->vector = vec2((float)x, (float)y);
    return true;
}

/* Among agents that fly, a vector may have a third number. */
static bool takes_z(const Scene *scene, CommandKind kind) {
    return model_is_3d(scene->model) &&
           (kind == COMMAND_DOG || kind == COMMAND_STEER || kind == COMMAND_SPAWN);
}

static bool read_z(const char *word, Command *command, Error *error) {
    static const Param height_row = {"the height", PARAM_REAL, STORED_FLOAT, .max = COORDINATE_MAX};
    double z = 0;
    const bool read = param_parse(command->kind == COMMAND_STEER ? &coordinate_row : &height_row,
                                  word, &z, error);
    command->z = (float)z;
    return read;
}

static bool read_set(const Scene *scene, char *const *arguments, Command *command, Error *error) {
    Setting setting;
    if (!scene_find_setting(scene, arguments[0], &setting, error)) return false;
    command->name = setting.param->name;
    if (setting.param->step == 0)
        return error_input(error, "'%s' is fixed once a run starts: give it with --set",
                           command->name);
    /* The range of the fuel is not known until the cues are in order. */
    if (strcmp(command->name, "fuel") == 0)
        return number_parse(arguments[1], &command->value, error);
    return param_parse(setting.param, arguments[1], &command->value, error);
}

static bool read_arguments(const Scene *scene, const Verb *verb, char *const *arguments,
                           Command *command, Error *error) {
    Param on_or_off = {.type = PARAM_CHOICE, .max = 1, .choices = SWITCH_WORDS};
    snprintf(on_or_off.name, sizeof on_or_off.name, "%s", verb->name);
    Setting screen;
    switch (verb->kind) {
    case COMMAND_DOG:
    case COMMAND_STEER:
    case COMMAND_SPAWN: return read_vector(arguments, command, error);
    case COMMAND_LIE:
    case COMMAND_AUTO:
    case COMMAND_TEND: return param_parse(&on_or_off, arguments[0], &command->value, error);
    case COMMAND_SET: return read_set(scene, arguments, command, error);
    case COMMAND_SCREEN:
        return scene_find_setting(scene, "screen", &screen, error) &&
               param_parse(screen.param, arguments[0], &command->value, error);
    default: return true;
    }
}

static bool read_cue(const Scene *scene, char *line, Cue *cue, Error *error) {
    char *sign = strchr(line, '=');
    if (sign) *sign = ' '; /* `set fuel = 0.4` is as a scene file would have it */
    Words words;
    if (!words_split(line, &words, error)) return false;
    if (words.count < FIRST_ARGUMENT || words.joined[1])
        return words_expect(&words, FIRST_ARGUMENT, FIRST_ARGUMENT,
                            "TIME COMMAND, such as 2.5 dog 400 300", error);
    if (!param_parse(&time_row, words.word[0], &cue->time, error)) return false;

    const Verb *verb = find_verb(words.word[1], error);
    if (!verb) return false;
    cue->command.kind = verb->kind;
    const int count = FIRST_ARGUMENT + verb->arguments;
    const int first_x = verb->kind == COMMAND_SET ? count : FIRST_ARGUMENT;
    const bool has_z = takes_z(scene, verb->kind) && words.count == count + 1;
    Command *command = &cue->command;
    if (!words_expect(&words, count + has_z, first_x, verb->form, error) ||
        !read_arguments(scene, verb, words.word + FIRST_ARGUMENT, command, error))
        return false;
    if (has_z) return read_z(words.word[count], command, error);
    if (command->kind == COMMAND_STEER) command->vector = vec2_limit(command->vector, 1);
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it must be a LineVisitor
static bool count_line(void *context, char *line, int number, Error *error) {
    (void)line, (void)number;
    int *count = context;
    return ++*count <= SCRIPT_CUES_MAX ||
           error_input(error, "too many commands: the limit is %d", SCRIPT_CUES_MAX);
}

static bool add_line(void *context, char *line, int number, Error *error) {
    const Loader *loader = context;
    Script *script = loader->script;
    Cue *cue = &script->cues[script->count++];
    *cue = (Cue){.line = number};
    return read_cue(loader->scene, line, cue, error);
}

static int compare_cues(const void *first, const void *second) {
    const Cue *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->line - b->line;
}

static bool check_fuel(const Script *script, int engine, const Source *source, Error *error) {
    for (int i = 0; i < script->count; i++) {
        const Command *command = &script->cues[i].command;
        if (command->kind != COMMAND_SET) continue;
        if (strcmp(command->name, "engine") == 0) engine = (int)command->value;
        if (strcmp(command->name, "fuel") != 0) continue;
        const Param *fuel = engine_fuel_param(engine);
        if (command->value >= fuel->min && command->value <= fuel->max) continue;
        error_input(error, "fuel must be a number from %s on engine %d, not %g",
                    param_range(fuel).text, engine, command->value);
        return source_locate(source, script->cues[i].line, error);
    }
    return true;
}

/* The scene is judged once all the changes for one time have been made. */
static void warn_of_doubts(const Script *script, const Scene *scene, const Source *source) {
    Scene before = *scene, after = *scene;
    int line = 0;
    for (const Cue *cue = script->cues, *end = cue + script->count; cue < end; cue++) {
        Setting setting;
        Error unused;
        if (cue->command.kind == COMMAND_SET &&
            scene_find_setting(&after, cue->command.name, &setting, &unused)) {
            scene_put(&after, setting, cue->command.value);
            line = cue->line;
        }
        if (line == 0 || (cue + 1 < end && cue[1].time == cue->time)) continue;
        doubts_warn_of_change(&before, &after, source_place(source, line).text);
        before = after;
        line = 0;
    }
}

static bool parse(Script *script, const Source *source, const Scene *scene, Error *error) {
    int count = 0;
    if (!source_each_line(source, count_line, &count, error)) return false;
    script->cues = calloc((size_t)count + 1, sizeof(Cue));
    if (!script->cues) return error_no_memory(error, "the script");

    Loader loader = {.script = script, .scene = scene};
    if (!source_each_line(source, add_line, &loader, error)) return false;
    qsort(script->cues, (size_t)script->count, sizeof(Cue), compare_cues);
    warn_of_doubts(script, scene, source);
    return check_fuel(script, scene->engine.number, source, error);
}

bool script_load(Script *script, const char *path, const Scene *scene, Error *error) {
    *script = (Script){0};
    Source source;
    const bool ok = source_read(&source, path, error) && parse(script, &source, scene, error);
    source_free(&source);
    if (!ok) script_free(script);
    return ok;
}

void script_free(Script *script) {
    free(script->cues);
    *script = (Script){0};
}
