/* Timed commands, read from a file. */
#ifndef DROVER_GAME_SCRIPT_H
#define DROVER_GAME_SCRIPT_H

#include "drover/game/command.h"

enum { SCRIPT_CUES_MAX = 500000, SWITCHES_MAX = 9 };

typedef struct {
    Cue cue;
    int number; /* in the file */
    char *text; /* owned; the command points into it */
} ScriptLine;

/* All zeros is an empty script. */
typedef struct {
    ScriptLine *lines; /* by time, and in the order of the file within one time */
    int count;
} Script;

/* A parameter that the reader may turn off, to its least value, and on again. */
typedef struct {
    const char *name;
    double on;
} Switch;

/* What a script is telling and offering its reader just now. Its waits divide it into pages. */
typedef struct {
    const char *caption; /* NULL for none */
    int page;            /* how many waits have been passed */
    int pages;           /* and how many there are */
    bool inspecting;     /* the screen should be looking inside one agent */
    bool has_given_sign;
    int switch_count;
    Switch switches[SWITCHES_MAX];
} Narration;

/* Notes a COMMAND_SWITCH. False if there would be too many. */
bool narration_add_switch(Narration *narration, const Command *command);

/* Checks each line against the scene that it will play in, though an edit may yet fail when it is
 * made. `path` may be "-". */
bool script_load(Script *script, const char *path, const Scene *scene, Error *error);
bool script_from_text(Script *script, const char *name, const char *text, const Scene *scene,
                      Error *error);
/* The script that the scene names; an empty one if it names none. */
bool script_load_own(Script *script, const Scene *scene, Error *error);
void script_free(Script *script);

#endif
