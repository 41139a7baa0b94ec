/* The only way to change a game. Keys, the mouse and scripts all make these, and each is applied
 * between two steps. With the time of that step it is a cue, which is one line of a script. So a
 * log of cues, with the scene and the seed, repeats a run exactly. */
#ifndef DROVER_GAME_COMMAND_H
#define DROVER_GAME_COMMAND_H

#include "drover/scene/scene.h"

enum { CAPTION_MAX = 255 /* bytes */ };

typedef enum {
    /* Orders to the dog or the falcon. */
    COMMAND_DOG,   /* the pointer is at `vector` */
    COMMAND_STEER, /* run along `vector`, whose length is the share of top speed */
    COMMAND_BARK,
    COMMAND_LIE,     /* down if `value` is not 0, and otherwise get up */
    COMMAND_DISMISS, /* send the dog away */

    COMMAND_AUTO,  /* the automatic dog: on if `value` is not 0 */
    COMMAND_SPAWN, /* add an agent at `vector` */
    COMMAND_TEND,  /* the automatic stoker: on if `value` is not 0 */
    COMMAND_IGNITE,
    COMMAND_SET,     /* the parameter `name` becomes `value` */
    COMMAND_FORMULA, /* `formula` becomes `text`; an engine's or a mark may become none */
    COMMAND_SAY,     /* the sign becomes `text`, which may be empty */
    COMMAND_EDIT,    /* the shapes change by `edit`, for this run and for restarts */
    COMMAND_SCREEN,  /* look at the Screen `value` */
    COMMAND_RESTART, /* whichever game is on screen */

    /* Only scripts give these. See Narration, in script.h. */
    COMMAND_CAPTION, /* show `text` */
    COMMAND_WAIT,
    COMMAND_EXPECT, /* this is a replay, which release `text` ended after `value` seconds */
    COMMAND_SWITCH, /* as COMMAND_SET, and the reader may turn it off and on */
    COMMAND_INSPECT /* on if `value` is not 0 */
} CommandKind;

typedef struct {
    CommandKind kind;
    Vec2 vector;
    float z; /* of `vector`, among agents that fly */
    const char *name;
    double value;
    FormulaUse formula;
    const char *text;
    Edit edit;
} Command;

/* To the dog or the falcon. */
static inline bool command_is_order(const Command *command) {
    return command->kind <= COMMAND_DISMISS;
}

typedef struct {
    double time; /* simulated seconds since the scene was opened */
    Command command;
} Cue;

/* Reads a line for that scene. It cuts up the line, and the command's texts point into it. */
bool cue_read(Cue *cue, char *line, const Scene *scene, Error *error);

/* What a COMMAND_FORMULA does to a scene, as scene_put_formula. */
bool command_put_formula(const Command *command, Scene *scene, int *column, Error *error);

/* Writes the line that reads back as this command, and falls due at the same step. */
void cue_print(const Cue *cue, const Scene *scene, FILE *out);

/* How each command is written, such as "TIME dog X Y"; NULL past the last. */
const char *cue_form(int index);

#endif
