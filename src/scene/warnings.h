/* Warnings about scenes that are allowed, but will not do what their author can have meant. Each
 * is placed at the last line that bears on it. */
#ifndef SCENE_WARNINGS_H
#define SCENE_WARNINGS_H

#include "layers.h"

void warn_of_shape(const Shape *shape, const Words *words, const Rules *rules, const Source *source,
                   int line);
void warn_of_layers(const Scene *scene, const SceneLayers *layers);

#endif
