/* The built-in scenes whose field is made when they are loaded: `random` and `daily`. */
#ifndef DROVER_SCENE_GENERATED_H
#define DROVER_SCENE_GENERATED_H

#include "builtin.h"
#include "drover/scene/scene.h"
#include "drover/scene/source.h"

typedef struct {
    bool from_seed;
    char date[DATE_SIZE]; /* or else from this; "" if it is neither */
} Origin;

/* The text of any built-in scene, followed by the lines that are made for it, if there are any. */
bool generated_open(Source *source, Origin *origin, const Builtin *builtin,
                    const SceneRequest *request, Error *error);

#endif
