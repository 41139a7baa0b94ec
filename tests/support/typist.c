#include "typist.h"

#include <stdlib.h>
#include <unistd.h>

#include "check.h"
#include "term/renderer.h"

static InputReader reader;
static Renderer *renderer;
static FILE *keys;
static int ends[2];

InputReader *typist_start(const char *entry) {
    Error error;
    setenv("ESCDELAY", "0", 1);
    if (!keys) CHECK(pipe(ends) == 0 && (keys = fdopen(ends[0], "r")));
    renderer_close(renderer);
    renderer = renderer_open(entry, COLORS_NONE, keys, &error);
    CHECK_THAT(renderer, "%s", error.text);
    input_start(&reader);
    return &reader;
}

void typist_send(const void *bytes, int length, double now) {
    CHECK(write(ends[1], bytes, (size_t)length) == length);
    input_read(&reader, now);
}
