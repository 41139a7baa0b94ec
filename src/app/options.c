#include "options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"
#include "option_values.h"

enum { DEFAULT_STEPS = 1000, MOST_FPS = 240, MOST_THREADS = 64 };

#define MOST_STEPS UINT64_C(1000000000000)

const Option option_table[OPTION_END] = {
    [OPTION_COUNT] = {"count", 'n', "N", NULL, "number of agents"},
    [OPTION_SEED] = {"seed", 's', "N", NULL, "repeat a run; random by default"},
    [OPTION_SET] = {"set", 'p', "NAME=VALUE", NULL,
                    "change a parameter (see --params) or add a shape"},
    [OPTION_AUTO] = {"auto", 'a', NULL, NULL, "the dog herds and the engine tends itself"},
    [OPTION_SCRIPT] = {"script", 0, "FILE", NULL, "play timed commands"},
    [OPTION_RECORD] = {"record", 0, "FILE", NULL, "write an asciicast recording"},
    [OPTION_SCREENSAVER] = {"screensaver", 0, NULL, NULL, "tour the scenes until a key is pressed"},
    [OPTION_GLYPHS] = {"glyphs", 0, "SET", "auto ascii arrows braille", "draw with"},
    [OPTION_COLOR] = {"color", 0, "WHEN", "auto always never", "use colour"},
    [OPTION_NO_MOUSE] = {"no-mouse", 0, NULL, NULL, "leave the mouse to the terminal"},
    [OPTION_FPS] = {"fps", 0, "N", NULL, "frames a second at most; 60 by default"},
    [OPTION_BANDWIDTH] = {"bandwidth", 0, "RATE", NULL, "output at most, such as 256kbit or 32kB"},
    [OPTION_THREADS] = {"threads", 0, "N", NULL, "threads for big flocks; one a core by default"},
    [OPTION_SIMD] = {"simd", 0, "WHEN", "auto off", "use vector instructions"},
    [OPTION_CSV] = {"csv", 0, "TABLE", "flock agents engine potential", "print a table"},
    [OPTION_SNAPSHOT] = {"snapshot", 0, "COLSxROWS", NULL, "print the screen as text"},
    [OPTION_STEPS] = {"steps", 0, "N", NULL, "of a table or a snapshot; 1000 by default"},
    [OPTION_EVERY] = {"every", 0, "K", NULL, "print rows for every Kth step"},
    [OPTION_LIST] = {"list", 0, NULL, NULL, "list the built-in scenes"},
    [OPTION_PARAMS] = {"params", 0, NULL, NULL, "list the parameters of the scene"},
    [OPTION_PRINT_SCENE] = {"print-scene", 0, NULL, NULL, "print the scene as a file"},
    [OPTION_COMPLETIONS] = {"completions", 0, "SHELL", "bash zsh fish", "print completions"},
    [OPTION_HELP] = {"help", 'h', NULL, NULL, "print this help"},
    [OPTION_VERSION] = {"version", 'V', NULL, NULL, "print the version"},
};

/* What people try from habit, where the nearest name would mislead them. */
static const struct {
    const char *typed, *meant;
} guesses[] = {{"no-color", "--color never"},
               {"ascii", "--glyphs ascii"},
               {"braille", "--glyphs braille"},
               {"scene", "drover SCENE"}};

typedef struct {
    Options *options;
    char *const *next;       /* the arguments still to read */
    const char *task_option; /* the one that chose the task */
    const Option *current;
    Error *error;
} Parser;

static bool choose_task(Parser *parser, Task task) {
    const Task before = parser->options->task;
    if (before >= TASK_HELP) return true; /* --help and --version win over the rest */
    if (before != TASK_PLAY && before != task && task < TASK_HELP)
        return error_input(parser->error, "it cannot be used with --%s", parser->task_option);
    parser->options->task = task;
    parser->task_option = parser->current->name;
    return true;
}

static void add_setting(Options *options, const char *setting) {
    options->settings[options->setting_count++] = setting;
}

static bool take_whole(Parser *parser, OptionId id, const char *text) {
    const uint64_t min = id == OPTION_EVERY || id == OPTION_THREADS;
    const uint64_t max = id == OPTION_SEED      ? UINT64_MAX
                         : id == OPTION_COUNT   ? AGENTS_MAX
                         : id == OPTION_THREADS ? MOST_THREADS
                                                : MOST_STEPS;
    uint64_t value = 0;
    if (!value_whole(text, min, max, &value, parser->error)) return false;

    Options *options = parser->options;
    if (id == OPTION_COUNT) {
        snprintf(options->count_setting, sizeof options->count_setting, "count=%" PRIu64, value);
        add_setting(options, options->count_setting);
    } else if (id == OPTION_SEED) {
        options->plan.seed = value;
        options->plan.keep_seed = true;
    } else if (id == OPTION_THREADS) {
        options->plan.cpu.threads = (int)value;
    } else if (id == OPTION_STEPS) {
        options->steps = (int64_t)value;
        options->has_steps = true;
    } else {
        options->every = (int64_t)value;
        options->has_every = true;
    }
    return true;
}

static bool take(Parser *parser, const char *text) {
    Options *options = parser->options;
    Error *error = parser->error;
    const OptionId id = (OptionId)(parser->current - option_table);
    int word = 0;
    if (parser->current->words && !value_word(text, parser->current->words, &word, error))
        return false;

    switch (id) {
    case OPTION_COUNT:
    case OPTION_SEED:
    case OPTION_THREADS:
    case OPTION_STEPS:
    case OPTION_EVERY: return take_whole(parser, id, text);
    case OPTION_SET: add_setting(options, text); break;
    case OPTION_AUTO: options->plan.automatic = true; break;
    case OPTION_SCRIPT: options->script = text; break;
    case OPTION_RECORD: options->play.record = text; break;
    case OPTION_SCREENSAVER: options->screensaver = true; break;
    case OPTION_GLYPHS: options->play.glyphs = (GlyphSet)word; break;
    case OPTION_COLOR: options->play.color = (ColorChoice)word; break;
    case OPTION_NO_MOUSE: options->play.mouse = false; break;
    case OPTION_FPS: return value_real(text, 1, MOST_FPS, &options->play.fps, error);
    case OPTION_BANDWIDTH: return value_rate(text, &options->play.bandwidth, error);
    case OPTION_SIMD: options->plan.cpu.no_simd = word != 0; break;
    case OPTION_CSV: options->table = (Table)word; return choose_task(parser, TASK_CSV);
    case OPTION_SNAPSHOT:
        return value_size(text, &options->columns, &options->rows, error) &&
               choose_task(parser, TASK_SNAPSHOT);
    case OPTION_LIST: return choose_task(parser, TASK_LIST);
    case OPTION_PARAMS: return choose_task(parser, TASK_PARAMS);
    case OPTION_PRINT_SCENE: return choose_task(parser, TASK_PRINT_SCENE);
    case OPTION_COMPLETIONS:
        options->shell = (Shell)word;
        return choose_task(parser, TASK_COMPLETIONS);
    case OPTION_HELP: return choose_task(parser, TASK_HELP);
    case OPTION_VERSION: return choose_task(parser, TASK_VERSION);
    case OPTION_END: break;
    }
    return true;
}

/* `attached` is a value written in the same argument as its option, or NULL. */
static bool read_option(Parser *parser, const Option *option, const char *attached) {
    const char *text = option->value ? attached : "";
    if (attached && !option->value)
        return error_input(parser->error, "--%s takes no value", option->name);
    if (!text && *parser->next) text = *parser->next++;
    if (!text && option->words)
        return error_input(parser->error, "--%s needs one of: %s", option->name, option->words);
    if (!text) return error_input(parser->error, "--%s needs %s", option->name, option->value);
    parser->current = option;
    return take(parser, text) || error_locate(parser->error, "--%s", option->name);
}

static bool is_parameter(const char *name) {
    return model_with_param(name) || param_find(engine_params(ENGINE_WORKHORSE), name);
}

static bool refuse_unknown(const char *name, Error *error) {
    char meant[96] = "";
    Suggestion suggestion = {.typed = name};
    for (const Option *option = option_table; option < option_table + OPTION_END; option++)
        suggestion_offer(&suggestion, option->name);
    if (suggestion.best) snprintf(meant, sizeof meant, "--%s", suggestion.best);
    if (is_parameter(name)) snprintf(meant, sizeof meant, "--set %s=VALUE", name);
    for (int i = 0; i < LENGTH(guesses); i++)
        if (strcmp(name, guesses[i].typed) == 0)
            snprintf(meant, sizeof meant, "%s", guesses[i].meant);
    error_input(error, "unknown option '--%s'", name);
    return error_suggest(error, *meant ? meant : NULL, "see drover --help");
}

/* Names cannot be abbreviated, since a later option could then break a user's script. */
static bool read_long(Parser *parser, const char *argument) {
    const size_t length = strcspn(argument, "=");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, argument);
    for (const Option *option = option_table; option < option_table + OPTION_END; option++)
        if (strcmp(option->name, name) == 0)
            return read_option(parser, option, argument[length] ? argument + length + 1 : NULL);
    return refuse_unknown(name, parser->error);
}

static bool read_short(Parser *parser, const char *letters) {
    for (; *letters; letters++) {
        const Option *option = option_table;
        while (option < option_table + OPTION_END && option->letter != *letters) option++;
        if (option == option_table + OPTION_END)
            return error_input(parser->error, "unknown option '-%c'; see drover --help", *letters);
        if (option->value) return read_option(parser, option, letters[1] ? letters + 1 : NULL);
        if (!read_option(parser, option, NULL)) return false;
    }
    return true;
}

static bool read_scene(Parser *parser, const char *name) {
    const char *earlier = parser->options->scene;
    if (earlier)
        return error_input(parser->error, "one scene at a time: got '%s' and '%s'", earlier, name);
    parser->options->scene = name;
    return true;
}

/* Refuses an option that would be ignored, where ignoring it would surprise. */
static bool check_together(const Options *options, Error *error) {
    const Task task = options->task;
    if (task >= TASK_HELP) return true;
    if (options->has_steps && task == TASK_PLAY)
        return error_input(error, "--steps needs --csv or --snapshot");
    if (options->has_every && task == TASK_PLAY) return error_input(error, "--every needs --csv");
    if (options->play.record && task != TASK_PLAY && task != TASK_SNAPSHOT)
        return error_input(error, "--record needs a screen: a terminal, or --snapshot");
    if (options->play.record && strcmp(options->play.record, "-") == 0)
        return error_input(error, "--record needs a file: standard output has the screen");
    if (options->screensaver && task == TASK_CSV)
        return error_input(error, "--screensaver needs a screen: a terminal, or --snapshot");
    if (options->scene && options->script && !strcmp(options->scene, "-") &&
        !strcmp(options->script, "-"))
        return error_input(error, "the scene and the script cannot both be standard input");
    return true;
}

bool options_parse(Options *options, int argc, char *const *argv, Error *error) {
    *options = (Options){.play.mouse = true, .steps = DEFAULT_STEPS, .every = 1};
    options->settings = calloc((size_t)argc + 1, sizeof *options->settings);
    if (!options->settings) return error_no_memory(error, "the options");

    Parser parser = {.options = options, .next = argv + (argc > 0), .error = error};
    bool read = true, options_ended = false;
    while (read && *parser.next) {
        const char *argument = *parser.next++;
        if (options_ended || argument[0] != '-' || argument[1] == '\0')
            read = read_scene(&parser, argument);
        else if (argument[1] != '-')
            read = read_short(&parser, argument + 1);
        else if (argument[2] != '\0')
            read = read_long(&parser, argument + 2);
        else
            options_ended = true;
    }
    return read && check_together(options, error);
}

void options_free(Options *options) {
    free(options->settings);
}
