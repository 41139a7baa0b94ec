/* The only way to change a game. Keys, the mouse and scripts all make these. */
#ifndef DROVER_GAME_COMMAND_H
#define DROVER_GAME_COMMAND_H

#include "drover/scene/edit.h"

typedef enum {
    COMMAND_DOG,   /* the pointer is at `vector` */
    COMMAND_STEER, /* run along `vector`, whose length is the share of top speed */
    COMMAND_BARK,
    COMMAND_LIE,     /* down if `value` is not 0, and otherwise get up */
    COMMAND_DISMISS, /* send the dog away */
    COMMAND_SPAWN,   /* add an agent at `vector` */
    COMMAND_AUTO,    /* the automatic dog: on if `value` is not 0 */
    COMMAND_TEND,    /* the automatic stoker, likewise */
    COMMAND_IGNITE,
    COMMAND_SET,     /* the parameter `name` becomes `value` */
    COMMAND_LOOK,    /* likewise one of the display settings, which a Look holds */
    COMMAND_FORMULA, /* the formula `name`, such as "steer", becomes `text` */
    COMMAND_EDIT,    /* the shapes change by `edit`, for this run and for restarts */
    COMMAND_SCREEN,  /* look at the Screen `value` */
    COMMAND_RESTART, /* whichever game is on screen */
    COMMAND_PAGE,    /* the reader turns `value` pages of the script: 1 on, or -1 back */

    /* Only scripts give these. See narration.h. */
    COMMAND_CAPTION, /* show `text` */
    COMMAND_WAIT,
    COMMAND_SWITCH, /* as COMMAND_SET, and the reader may turn it off and on */
    COMMAND_INSPECT /* on if `value` is not 0 */
} CommandKind;

typedef struct {
    CommandKind kind;
    Vec2 vector;
    const char *name;
    double value;
    float z; /* of `vector`, for agents that fly: see dog_point3 */
    const char *text;
    const Edit *edit;
} Command;

#endif
