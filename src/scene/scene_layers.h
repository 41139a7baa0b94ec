/* A scene is a stack of layers, each of which overrides those under it: any base scenes, then the
 * file, then each --set in turn. Within one layer, order does not matter. */
#ifndef DROVER_SCENE_SCENE_LAYERS_H
#define DROVER_SCENE_SCENE_LAYERS_H

#include "builtin.h"
#include "drover/scene/source.h"
#include "scene_shapes.h"

#define NO_SHAPE "none" /* as a shape's value, it removes those of the layers below */

/* A source, and what it says that decides how the other lines are read. */
typedef struct {
    Source source;
    bool is_builtin;
    const Builtin *base; /* NULL or 0, as are the next two, if it names none */
    const Model *model;
    int engine;
    int shape_counts[SHAPE_KINDS];
    bool clears[SHAPE_KINDS]; /* it says NO_SHAPE */
} Layer;

const Builtin *builtin_find(const char *name);
const char *builtin_nearest(const char *name); /* NULL if none is close */

/* Fills in the rest of a layer from its source, and checks that each line is NAME = VALUE. */
bool layer_survey(Layer *layer, Error *error);

/* The default scene of the model and engine that these layers choose. */
Scene layers_defaults(const Layer *layers, int count);

/* Builds a scene from surveyed layers, the lowest first. On failure there is nothing to free. */
bool layers_build(Scene *scene, const Layer *layers, int count, Error *error);

/* Says that a layer gives `name` two values, and returns false. */
bool refuse_repeat(const char *name, Error *error);

#endif
