#include "drover/game/script.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/param.h"
#include "drover/base/text.h"
#include "drover/game/narration.h"
#include "drover/scene/doubts.h"
#include "drover/scene/script_name.h"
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
    {"caption", "TIME caption TEXT", COMMAND_CAPTION, 0},
    {"wait", "TIME wait", COMMAND_WAIT, 0},
    {"switch", "TIME switch NAME VALUE", COMMAND_SWITCH, 2},
    {"inspect", "TIME inspect on|off", COMMAND_INSPECT, 1},
};

static const Param time_row = {"the time", PARAM_REAL, STORED_DOUBLE, .max = TIME_MAX};
static const Param coordinate_row = {"a coordinate", PARAM_REAL, STORED_FLOAT,
                                     .min = -COORDINATE_MAX, .max = COORDINATE_MAX};

typedef struct {
    Script *script;
    const Scene *scene;
    const Source *source;
    const char *switches[SWITCHES_MAX];
    int switch_count;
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

static bool keep_words(Cue *cue, const char *text, Error *error) {
    const size_t size = strlen(text) + 1;
    cue->words = error_allocate(error, size, "the script");
    if (cue->words) text_copy_safe(cue->words, size, text);
    return cue->words != NULL;
}

static bool read_set(const Scene *scene, char *const *arguments, Cue *cue, Error *error) {
    Command *command = &cue->command;
    Setting setting;
    if (!scene_find_setting(scene, arguments[0], &setting, error)) return false;
    /* A knob's row lasts only as long as the scene. */
    if (setting.group == SETTING_KNOB && !keep_words(cue, setting.param->name, error)) return false;
    command->name = cue->words ? cue->words : setting.param->name;
    if (setting.param->step == 0)
        return error_input(error, "'%s' is fixed once a run starts: give it with --set",
                           command->name);
    /* The range of the fuel is not known until the cues are in order. */
    if (strcmp(command->name, "fuel") == 0)
        return number_parse(arguments[1], &command->value, error);
    return param_parse(setting.param, arguments[1], &command->value, error);
}

static bool read_arguments(const Scene *scene, const Verb *verb, char *const *arguments, Cue *cue,
                           Error *error) {
    Command *command = &cue->command;
    Param on_or_off = {.type = PARAM_CHOICE, .max = 1, .choices = SWITCH_WORDS};
    snprintf(on_or_off.name, sizeof on_or_off.name, "%s", verb->name);
    Setting screen;
    switch (verb->kind) {
    case COMMAND_DOG:
    case COMMAND_STEER:
    case COMMAND_SPAWN: return read_vector(arguments, command, error);
    case COMMAND_LIE:
    case COMMAND_AUTO:
    case COMMAND_INSPECT:
    case COMMAND_TEND: return param_parse(&on_or_off, arguments[0], &command->value, error);
    case COMMAND_SET:
    case COMMAND_SWITCH: return read_set(scene, arguments, cue, error);
    case COMMAND_SCREEN:
        return scene_find_setting(scene, "screen", &screen, error) &&
               param_parse(screen.param, arguments[0], &command->value, error);
    default: return true;
    }
}

static bool read_caption(const char *text, Cue *cue, Error *error) {
    if (strlen(text) > CAPTION_MAX)
        return error_input(error, "the caption is too long: the limit is %d bytes", CAPTION_MAX);
    if (!keep_words(cue, text, error)) return false;
    cue->command.text = cue->words;
    return true;
}

static bool read_formula(const Loader *loader, FormulaUse use, Assignment line, Cue *cue,
                         Error *error) {
    Scene trial = *loader->scene;
    int column = 0;
    if (!scene_put_formula(&trial, use, line.value, &column, error))
        return error_locate(error, "column %d",
                            source_indent(loader->source, cue->line) + line.offset + column);
    if (!keep_words(cue, line.value, error)) return false;
    cue->command = (Command){COMMAND_FORMULA, .name = formula_use_name(use), .text = cue->words};
    return true;
}

static bool sets_parameter(CommandKind kind) {
    return kind == COMMAND_SET || kind == COMMAND_SWITCH;
}

static bool sets_formula(const char *line, FormulaUse *use) {
    for (*use = 0; words_nth_is(line, 1, "set") && *use < FORMULA_USES; ++*use)
        if (words_nth_is(line, FIRST_ARGUMENT, formula_use_name(*use))) return true;
    return false;
}

/* A caption or a formula is the rest of its line, so it is cut off before the words are split. */
static bool read_cue(const Loader *loader, char *line, Cue *cue, Error *error) {
    const Scene *scene = loader->scene;
    FormulaUse use;
    const bool is_formula = sets_formula(line, &use);
    Assignment rest = {NULL, NULL, 0};
    if (is_formula || words_nth_is(line, 1, "caption"))
        rest = words_cut_rest(line, FIRST_ARGUMENT + is_formula);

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
    if (is_formula) return read_formula(loader, use, rest, cue, error);
    if (verb->kind == COMMAND_CAPTION)
        return read_caption(rest.value ? rest.value : "", cue, error);
    const int count = FIRST_ARGUMENT + verb->arguments;
    const int first_x = sets_parameter(verb->kind) ? count : FIRST_ARGUMENT;
    const bool has_z = takes_z(scene, verb->kind) && words.count == count + 1;
    Command *command = &cue->command;
    if (!words_expect(&words, count + has_z, first_x, verb->form, error) ||
        !read_arguments(scene, verb, words.word + FIRST_ARGUMENT, cue, error))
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

static bool count_switch(Loader *loader, const char *name, Error *error) {
    for (int i = 0; i < loader->switch_count; i++)
        if (strcmp(loader->switches[i], name) == 0) return true;
    if (loader->switch_count == SWITCHES_MAX)
        return error_input(error, "too many switches: the limit is %d", SWITCHES_MAX);
    loader->switches[loader->switch_count++] = name;
    return true;
}

static bool add_line(void *context, char *line, int number, Error *error) {
    Loader *loader = context;
    Script *script = loader->script;
    Cue *cue = &script->cues[script->count++];
    *cue = (Cue){.line = number};
    return read_cue(loader, line, cue, error) &&
           (cue->command.kind != COMMAND_SWITCH || count_switch(loader, cue->command.name, error));
}

static int compare_cues(const void *first, const void *second) {
    const Cue *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->line - b->line;
}

static bool check_fuel(const Script *script, int engine, const Source *source, Error *error) {
    for (int i = 0; i < script->count; i++) {
        const Command *command = &script->cues[i].command;
        FormulaUse use;
        if (command->kind == COMMAND_FORMULA && formula_use_find(command->name, &use) &&
            formula_is_engines(use))
            engine = ENGINE_OWN;
        if (!sets_parameter(command->kind)) continue;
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
        if (sets_parameter(cue->command.kind) &&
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

    Loader loader = {.script = script, .scene = scene, .source = source};
    if (!source_each_line(source, add_line, &loader, error)) return false;
    qsort(script->cues, (size_t)script->count, sizeof(Cue), compare_cues);
    warn_of_doubts(script, scene, source);
    return check_fuel(script, scene->engine.number, source, error);
}

static bool load(Script *script, Source *source, bool opened, const Scene *scene, Error *error) {
    *script = (Script){0};
    const bool ok = opened && parse(script, source, scene, error);
    source_free(source);
    if (!ok) script_free(script);
    return ok;
}

bool script_load(Script *script, const char *path, const Scene *scene, Error *error) {
    Source source;
    return load(script, &source, source_read(&source, path, error), scene, error);
}

bool script_load_scenes(Script *script, const Scene *scene, Error *error) {
    *script = (Script){0};
    Source source;
    return !*scene->script ||
           load(script, &source, script_name_open(scene->script, &source, error), scene, error);
}

void script_free(Script *script) {
    for (int i = 0; i < script->count; i++) free(script->cues[i].words);
    free(script->cues);
    *script = (Script){0};
}
