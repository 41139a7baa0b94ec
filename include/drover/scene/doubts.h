/* Warnings about scenes that are allowed, but will not do what their author can have meant. */
#ifndef DROVER_SCENE_DOUBTS_H
#define DROVER_SCENE_DOUBTS_H

#include "drover/scene/scene.h"
#include "drover/scene/source.h"

/* Each warning is placed at the last line of the sources that bears on it. */
void doubts_warn(const Scene *scene, const Source *const *sources, int count);

/* Warns of the doubts about parameters that `after` raises and `before` did not. */
void doubts_warn_of_change(const Scene *before, const Scene *after, const char *place);

#endif
