/* The line of a scene file that declares a knob. */
#ifndef SCENE_KNOB_LINE_H
#define SCENE_KNOB_LINE_H

#include "drover/scene/scene.h"

/* Reads NAME MIN MAX VALUE, cutting up the text. Returns the knob's row, or NULL. */
const Param *knob_line_add(Scene *scene, char *text, Error *error);

#endif
