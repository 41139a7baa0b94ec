/* The files that a scene names. Its script may be a built-in one instead. */
#ifndef DROVER_SCENE_SCRIPT_NAME_H
#define DROVER_SCENE_SCRIPT_NAME_H

#include "drover/scene/scene.h"
#include "drover/scene/source.h"

/* Makes what is written in the scene file `beside` into a name that holds in any folder.
 * `what` is the line's name, for messages. */
bool file_name_resolve(const char *what, const char *written, const char *beside,
                       char name[SCENE_PATH_SIZE], Error *error);
bool script_name_resolve(const char *written, const char *beside, char name[SCENE_PATH_SIZE],
                         Error *error);

/* `name` must outlive the source. */
bool script_name_open(const char *name, Source *source, Error *error);

#endif
