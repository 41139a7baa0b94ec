/* Timed commands, read from a file. */
#ifndef DROVER_GAME_SCRIPT_H
#define DROVER_GAME_SCRIPT_H

#include "drover/game/command.h"
#include "drover/game/scene.h"

typedef struct {
    double time; /* simulated seconds */
    Command command;
} Cue;

/* All zeros is an empty script. */
typedef struct {
    Cue *cues; /* by time, and in the order of the file within one time */
    int count;
} Script;

/* Checks every line against the scene that it will play in. `path` may be "-". */
bool script_load(Script *script, const char *path, const Scene *scene, Error *error);
void script_free(Script *script);

#endif
