/* Timed commands, read from a file. */
#ifndef DROVER_GAME_SCRIPT_H
#define DROVER_GAME_SCRIPT_H

#include "drover/game/command.h"
#include "drover/scene/scene.h"

enum { SCRIPT_CUES_MAX = 500000, CAPTION_MAX = 255 /* bytes */ };

typedef struct {
    double time; /* simulated seconds */
    Command command;
    int line;    /* of the file */
    char *words; /* owned: the command's text, or a knob's name; else NULL */
} Cue;

/* All zeros is an empty script. */
typedef struct {
    Cue *cues; /* by time, and in the order of the file within one time */
    int count;
} Script;

/* Checks every line against the scene that it will play in. `path` may be "-". */
bool script_load(Script *script, const char *path, const Scene *scene, Error *error);
/* The script that the scene names; an empty one if it names none. */
bool script_load_scenes(Script *script, const Scene *scene, Error *error);
void script_free(Script *script);

/* How each command is written, such as "TIME dog X Y"; NULL past the last. */
const char *script_form(int index);

#endif
