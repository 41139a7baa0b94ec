/* The command line. One table feeds the parser, --help and the shell completions. */
#ifndef DROVER_APP_OPTIONS_H
#define DROVER_APP_OPTIONS_H

#include "drover/game/game.h"
#include "play.h"

typedef enum {
    TASK_PLAY,
    TASK_CSV,
    TASK_SNAPSHOT,
    TASK_LIST,
    TASK_PARAMS,
    TASK_PRINT_SCENE,
    TASK_COMPLETIONS,
    TASK_HELP,
    TASK_VERSION
} Task;

typedef enum { TABLE_FLOCK, TABLE_AGENTS, TABLE_ENGINE, TABLE_POTENTIAL } Table;
typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

typedef struct {
    Task task;
    const char *scene; /* NULL if none was named */
    const char **settings;
    int setting_count;
    char count_setting[32];
    const char *script;
    GamePlan plan; /* keep_seed says whether a seed was given */
    PlayOptions play;
    bool screensaver;
    Table table;
    int64_t steps, every;
    bool has_steps, has_every;
    int columns, rows;
    Shell shell;
} Options;

typedef enum {
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_SET,
    OPTION_AUTO,
    OPTION_SCRIPT,
    OPTION_RECORD,
    OPTION_SCREENSAVER,
    OPTION_GLYPHS,
    OPTION_COLOR,
    OPTION_NO_MOUSE,
    OPTION_FPS,
    OPTION_BANDWIDTH,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_CSV,
    OPTION_SNAPSHOT,
    OPTION_STEPS,
    OPTION_EVERY,
    OPTION_LIST,
    OPTION_PARAMS,
    OPTION_PRINT_SCENE,
    OPTION_COMPLETIONS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_END
} OptionId;

typedef struct {
    const char *name;
    char letter;       /* 0 if it has no short form */
    const char *value; /* what its value is called; NULL if it takes none */
    const char *words; /* the values allowed, between spaces and in enum order; or NULL */
    const char *help;
} Option;

extern const Option option_table[OPTION_END];

/* Keeps pointers into argv. Call options_free whether or not it fails. */
bool options_parse(Options *options, int argc, char *const *argv, Error *error);
void options_free(Options *options);

#endif
