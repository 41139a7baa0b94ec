/* Files for the tests of scenes, scripts and scores. */
#ifndef TESTS_WRITTEN_H
#define TESTS_WRITTEN_H

#include "drover/scene/scene.h"

/* Writes a file in the test's scratch folder. The path lasts until the next call. */
const char *write_bytes(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);
const char *write_repeated(const char *name, const char *text, int times);

/* The whole of a file, which must be there. */
const char *read_text(const char *path);

/* A list of --set options, or none. */
#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The scene, which must load and lasts until the next call; or why it is refused, as it must be,
 * without the scratch folder's path. */
const Scene *loaded(const char *name, const char *const *settings);
const char *refusal(const char *name, const char *const *settings);

/* The text of an error about bad input, without the scratch folder's path. */
const char *input_fault(const Error *error);

#endif
