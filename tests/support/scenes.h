/* Comparing scenes, for tests and fuzzers alike. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "drover/scene/scene.h"

/* What scene_print writes. The caller frees it. */
char *scene_as_text(const Scene *scene);

/* Alike in every value that a file can give. */
bool scenes_match(const Scene *a, const Scene *b);

#endif
