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

typedef enum { TABLE_FLOCK, TABLE_AGENTS, TABLE_ENGINE, TABLE_POTENTIAL, TABLE_EQUILIBRIA } Table;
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
    ThemeChoice theme;
    bool screensaver;
    Table table;
    int64_t steps, every;
    bool has_steps, has_every;
    int columns, rows;
    Shell shell;
} Options;

typedef struct OptionValue OptionValue;

typedef struct {
    const char *name;
    char letter;       /* 0 if it has no short form */
    const char *value; /* what its value is called; NULL if it takes none */
    const char *words; /* the values allowed, between spaces and in enum order; or NULL */
    const char *help;
    bool (*read)(const OptionValue *value); /* NULL if it only chooses a task */
    size_t member; /* where in Options the readers that options share put the value */
    Task task;     /* what it asks for, unless that is TASK_PLAY */
} Option;

extern const Option option_table[];
extern const int option_count;

/* Keeps pointers into argv. Call it once, and options_free whether or not it fails. */
bool options_parse(Options *options, int argc, char *const *argv, Error *error);
void options_free(Options *options);

#endif
