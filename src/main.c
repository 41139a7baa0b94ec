/* drover: flocking, herding and an engine, in a terminal. README.md has a map of the source. */
#include <stdio.h>

#include "app/options.h"
#include "app/run.h"
#include "drover/base/text.h"

int main(int argc, char **argv) {
    text_use_utf8();
    Options options;
    Error error = {ERROR_NONE, ""};
    const bool done = options_parse(&options, argc, argv, &error) && run(&options, &error);
    options_free(&options);
    if (done) return 0;
    fprintf(stderr, "drover: %s\n", error.text);
    return (int)error.kind;
}
