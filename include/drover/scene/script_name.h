/* The script that a scene names: a built-in one, or a file. */
#ifndef DROVER_SCENE_SCRIPT_NAME_H
#define DROVER_SCENE_SCRIPT_NAME_H

#include "drover/scene/scene.h"
#include "drover/scene/source.h"

/* Makes what is written in the scene file `beside` into a name that holds in any folder. */
bool script_name_resolve(const char *written, const char *beside, char name[SCENE_PATH_SIZE],
                         Error *error);

/* `name` must outlive the source. */
bool script_name_open(const char *name, Source *source, Error *error);

#endif
