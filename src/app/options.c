#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"

enum { DEFAULT_STEPS = 1000, MOST_FPS = 240, MOST_THREADS = 64, MOST_WORDS = 16 };
enum { MOST_CELLS_ACROSS = 1000, SLOWEST_RATE = 300 /* bytes a second */ };

#define MOST_STEPS UINT64_C(1000000000000)
#define DIGITS "0123456789"

/* What a row's reader is given. Its errors say what is allowed, but not for which option. */
struct OptionValue {
    const char *text; /* if the option takes one */
    unsigned word;    /* which of the row's words the text is */
    Options *options;
    void *member; /* of the options, if the row names one */
    Error *error;
};

static bool store_flag(const OptionValue *value) {
    *(bool *)value->member = true;
    return true;
}

static bool store_text(const OptionValue *value) {
    *(const char **)value->member = value->text;
    return true;
}

static bool store_word(const OptionValue *value) {
    *(unsigned *)value->member = value->word;
    return true;
}

static bool is_whole(const char *text, size_t length, uint64_t min, uint64_t max, uint64_t *whole) {
    errno = 0;
    *whole = strtoull(text, NULL, 10);
    return length > 0 && strspn(text, DIGITS) == length && !errno && *whole >= min && *whole <= max;
}

static bool parse_whole(const OptionValue *value, uint64_t min, uint64_t max, uint64_t *whole) {
    return is_whole(value->text, strlen(value->text), min, max, whole) ||
           error_input(value->error,
                       "it must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%.40s'",
                       min, max, value->text);
}

static bool read_set(const OptionValue *value) {
    value->options->settings[value->options->setting_count++] = value->text;
    return true;
}

static bool read_count(const OptionValue *value) {
    Options *options = value->options;
    uint64_t count = 0;
    if (!parse_whole(value, 0, AGENTS_MAX, &count)) return false;
    snprintf(options->count_setting, sizeof options->count_setting, "count=%" PRIu64, count);
    options->settings[options->setting_count++] = options->count_setting;
    return true;
}

static bool read_seed(const OptionValue *value) {
    value->options->plan.keep_seed = true;
    return parse_whole(value, 0, UINT64_MAX, &value->options->plan.seed);
}

static bool read_threads(const OptionValue *value) {
    uint64_t threads = 0;
    if (!parse_whole(value, 1, MOST_THREADS, &threads)) return false;
    value->options->plan.cpu.threads = (int)threads;
    return true;
}

static bool read_steps(const OptionValue *value) {
    value->options->has_steps = true;
    return parse_whole(value, 0, MOST_STEPS, (uint64_t *)&value->options->steps);
}

static bool read_every(const OptionValue *value) {
    value->options->has_every = true;
    return parse_whole(value, 1, MOST_STEPS, (uint64_t *)&value->options->every);
}

static bool read_no_mouse(const OptionValue *value) {
    value->options->play.mouse = false;
    return true;
}

static bool read_simd(const OptionValue *value) {
    value->options->plan.cpu.no_simd = value->word != 0;
    return true;
}

static bool read_fps(const OptionValue *value) {
    const Param fps = {.name = "it", .storage = STORED_DOUBLE, .min = 1, .max = MOST_FPS};
    return param_parse(&fps, value->text, &value->options->play.fps, value->error);
}

static bool read_size(const OptionValue *value) {
    const char *text = value->text;
    const size_t cross = strcspn(text, "xX");
    const char *second = text + cross + (text[cross] != '\0');
    uint64_t across = 0, down = 0;
    if (!is_whole(text, cross, 1, MOST_CELLS_ACROSS, &across) ||
        !is_whole(second, strlen(second), 1, MOST_CELLS_ACROSS, &down))
        return error_input(value->error, "it must be COLSxROWS, from 1x1 to %dx%d, not '%.40s'",
                           MOST_CELLS_ACROSS, MOST_CELLS_ACROSS, text);
    value->options->columns = (int)across;
    value->options->rows = (int)down;
    return true;
}

/* Bytes in one of the unit, or 0. A bare "kb" could mean either, so it is not a unit. */
static double unit_bytes(const char *unit) {
    static const char prefixes[] = "kKmMgG";
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    double scale = 1;
    if (prefix)
        for (ptrdiff_t i = 0; i <= (prefix - prefixes) / 2; i++) scale *= 1000;
    unit += prefix != NULL;
    if (strcmp(unit, "B") == 0 || strcmp(unit, "B/s") == 0) return scale;
    const bool bits =
        !strcasecmp(unit, "bit") || !strcasecmp(unit, "bit/s") || !strcmp(unit, "bps");
    return bits ? scale / 8 : 0;
}

static bool read_bandwidth(const OptionValue *value) {
    const char *text = value->text;
    char *unit = NULL;
    const double amount = strtod(text, &unit);
    const bool plain = unit == text + strspn(text, DIGITS ".") && isfinite(amount);
    value->options->play.bandwidth = amount * unit_bytes(unit + strspn(unit, " "));
    if (plain && value->options->play.bandwidth >= SLOWEST_RATE) return true;
    return error_input(value->error,
                       "it must be %dbit or more, in bit, kbit, Mbit, B, kB or MB a second, such "
                       "as 256kbit or 32kB, not '%.40s'",
                       SLOWEST_RATE * 8, text);
}

/* Sets a bool, keeps the text, or stores the word as an enum, by the type of the member. */
// clang-format off
#define STORE_IN(name) .member = offsetof(Options, name), .read = \
    _Generic(((Options *)0)->name, bool: store_flag, const char *: store_text, unsigned: store_word)
// clang-format on

const Option option_table[] = {
    {"count", 'n', "N", NULL, "number of agents", .read = read_count},
    {"seed", 's', "N", NULL, "repeat a run; random by default", .read = read_seed},
    {"set", 'p', "NAME=VALUE", NULL, "change a parameter (see --params) or add a shape",
     .read = read_set},
    {"auto", 'a', NULL, NULL, "the dog herds and the engine tends itself",
     STORE_IN(plan.automatic)},
    {"script", 0, "FILE", NULL, "play timed commands", STORE_IN(script)},
    {"record", 0, "FILE", NULL, "write an asciicast recording", STORE_IN(play.record)},
    {"screensaver", 0, NULL, NULL, "tour the scenes until a key is pressed", STORE_IN(screensaver)},
    {"theme", 0, "LOOK", "auto painted plain", "how it looks", STORE_IN(theme)},
    {"glyphs", 0, "SET", "auto ascii arrows braille", "draw with", STORE_IN(play.glyphs)},
    {"color", 0, "WHEN", "auto always never", "use colour", STORE_IN(play.color)},
    {"no-mouse", 0, NULL, NULL, "leave the mouse to the terminal", .read = read_no_mouse},
    {"fps", 0, "N", NULL, "frames a second at most; 60 by default", .read = read_fps},
    {"bandwidth", 0, "RATE", NULL, "output at most, such as 256kbit or 32kB",
     .read = read_bandwidth},
    {"threads", 0, "N", NULL, "threads for big flocks; one a core by default",
     .read = read_threads},
    {"simd", 0, "WHEN", "auto off", "use vector instructions", .read = read_simd},
    {"csv", 0, "TABLE", "flock agents engine potential equilibria", "print", STORE_IN(table),
     .task = TASK_CSV},
    {"snapshot", 0, "COLSxROWS", NULL, "print the screen as text", .read = read_size,
     .task = TASK_SNAPSHOT},
    {"steps", 0, "N", NULL, "of a table or a snapshot; 1000 by default", .read = read_steps},
    {"every", 0, "K", NULL, "print rows for every Kth step", .read = read_every},
    {"list", 0, NULL, NULL, "list the built-in scenes", .task = TASK_LIST},
    {"params", 0, NULL, NULL, "list the parameters of the scene", .task = TASK_PARAMS},
    {"print-scene", 0, NULL, NULL, "print the scene as a file", .task = TASK_PRINT_SCENE},
    {"completions", 0, "SHELL", "bash zsh fish", "print completions", STORE_IN(shell),
     .task = TASK_COMPLETIONS},
    {"help", 'h', NULL, NULL, "print this help", .task = TASK_HELP},
    {"version", 'V', NULL, NULL, "print the version", .task = TASK_VERSION},
};

const int option_count = LENGTH(option_table);

/* What people try from habit, where the nearest name would mislead them. */
static const struct {
    const char *typed, *meant;
} guesses[] = {{"no-color", "--color never"},
               {"ascii", "--glyphs ascii"},
               {"braille", "--glyphs braille"},
               {"scene", "drover SCENE"}};

static bool is_parameter(const char *name) {
    return model_with_param(name) || param_find(engine_params(ENGINE_WORKHORSE), name);
}

static bool refuse_unknown(const char *name, Error *error) {
    char meant[96] = "";
    Suggestion suggestion = {.typed = name};
    for (const Option *option = option_table; option < option_table + option_count; option++)
        suggestion_offer(&suggestion, option->name);
    if (suggestion.best) snprintf(meant, sizeof meant, "--%s", suggestion.best);
    if (is_parameter(name)) snprintf(meant, sizeof meant, "--set %s=VALUE", name);
    for (int i = 0; i < LENGTH(guesses); i++)
        if (strcmp(name, guesses[i].typed) == 0)
            snprintf(meant, sizeof meant, "%s", guesses[i].meant);
    error_input(error, "unknown option '--%s'", name);
    return error_suggest(error, *meant ? meant : NULL, "see drover --help");
}

/* The option that getopt_long has just met in `argument`. Long names are looked up again because
 * it accepts abbreviations, with which a later option could break a user's script. */
static const Option *find_option(const char *argument, int letter, Error *error) {
    const bool is_long = argument[1] == '-';
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument + 2, "="), argument + 2);
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (is_long ? strcmp(option->name, name) == 0 : option->letter == letter) return option;
    if (is_long)
        refuse_unknown(name, error);
    else
        error_input(error, "unknown option '-%c'; see drover --help", letter);
    return NULL;
}

static bool find_word(const char *words, OptionValue *value) {
    char copy[128], *rest = NULL;
    const char *choices[MOST_WORDS];
    int count = 0;
    snprintf(copy, sizeof copy, "%s", words);
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        choices[count++] = word;

    const Param param = {.name = "it", .type = PARAM_CHOICE, .max = count - 1, .choices = choices};
    double index = 0;
    const bool found = param_parse(&param, value->text, &index, value->error);
    value->word = (unsigned)index;
    return found;
}

static bool choose_task(Options *options, Task task, Error *error) {
    if (task == TASK_PLAY || options->task >= TASK_HELP) return true; /* --help and --version win */
    if (options->task != TASK_PLAY && options->task != task && task < TASK_HELP)
        for (int i = 0; i < option_count; i++)
            if (option_table[i].task == options->task)
                return error_input(error, "it cannot be used with --%s", option_table[i].name);
    options->task = task;
    return true;
}

/* `found` is what getopt_long returned for `argument`. */
static bool read_option(Options *options, const char *argument, int found, Error *error) {
    const bool refused = found == '?' || found == ':';
    const Option *option = find_option(argument, refused ? optopt : found, error);
    if (!option) return false;
    if (refused && option->words)
        return error_input(error, "--%s needs one of: %s", option->name, option->words);
    if (refused && option->value)
        return error_input(error, "--%s needs %s", option->name, option->value);
    if (refused) return error_input(error, "--%s takes no value", option->name);

    OptionValue value = {optarg, 0, options, (char *)options + option->member, error};
    const bool read = (!option->words || find_word(option->words, &value)) &&
                      (!option->read || option->read(&value)) &&
                      choose_task(options, option->task, error);
    return read || error_locate(error, "--%s", option->name);
}

static bool read_scene(Options *options, const char *name, Error *error) {
    if (options->scene)
        return error_input(error, "one scene at a time: got '%s' and '%s'", options->scene, name);
    options->scene = name;
    return true;
}

/* With "+", getopt_long stops at the scene's name and is started again after it. That is the one
 * order that every libc keeps, whatever POSIXLY_CORRECT says. With ":" it prints nothing. */
static bool read_arguments(Options *options, int argc, char *const *argv, Error *error) {
    struct option names[LENGTH(option_table) + 1] = {{0}};
    char letters[2 * LENGTH(option_table) + 3] = "+:", *end = letters + 2;
    for (int i = 0; i < option_count; i++) {
        const Option *option = &option_table[i];
        names[i].name = option->name;
        names[i].has_arg = option->value ? required_argument : no_argument;
        if (option->letter) *end++ = option->letter;
        if (option->letter && option->value) *end++ = ':';
    }
    bool read = true;
    for (bool ended = false; read && optind < argc;) {
        const int at = optind;
        const int found = ended ? -1 : getopt_long(argc, argv, letters, names, NULL);
        if (found != -1)
            read = read_option(options, argv[at], found, error);
        else if (!ended && strcmp(argv[at], "--") == 0)
            ended = true;
        else
            read = read_scene(options, argv[at], error);
        if (found == -1) optind = at + 1;
    }
    return read;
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
    return read_arguments(options, argc, argv, error) && check_together(options, error);
}

void options_free(Options *options) {
    free(options->settings);
}
