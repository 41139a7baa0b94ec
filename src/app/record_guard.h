/* --record takes a name, and so takes the scene's if its own is forgotten. */
#ifndef DROVER_APP_RECORD_GUARD_H
#define DROVER_APP_RECORD_GUARD_H

#include "options.h"

/* Refuses to record over anything that would be missed. */
bool record_guard(const Options *options, const Scene *scene, Error *error);

#endif
