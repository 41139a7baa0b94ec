#include "generated.h"

#include <stdlib.h>
#include <string.h>

#include "layout.h"

/* So that no small seed of `random` gives away a day's field. */
#define FIRST_DAILY_SEED 0xda11000000000000u

enum { SECONDS_A_DAY = 24 * 60 * 60 };

static void print_daily(time_t when, Origin *origin, FILE *out) {
    if (when == 0) when = time(NULL);
    struct tm date = {0};
    gmtime_r(&when, &date);
    strftime(origin->date, sizeof origin->date, "%Y-%m-%d", &date);
    fprintf(out, "hint = Everyone has this field on %s. Pen the sheep as fast as you can.\n",
            origin->date);
    layout_print(FIRST_DAILY_SEED + (uint64_t)(when / SECONDS_A_DAY), out);
}

bool generated_open(Source *source, Origin *origin, const Builtin *builtin,
                    const SceneRequest *request, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) return error_no_memory(error, "the scene");
    fwrite(builtin->bytes, 1, builtin->size, out);
    *origin = (Origin){.from_seed = strcmp(builtin->name, RANDOM_SCENE) == 0};
    if (origin->from_seed) layout_print(request->seed, out);
    if (strcmp(builtin->name, DAILY_SCENE) == 0) print_daily(request->when, origin, out);
    const bool whole = !ferror(out);
    const bool opened = fclose(out) == 0 && whole
                            ? source_from_bytes(source, builtin->name, text, size, error)
                            : error_no_memory(error, "the scene");
    free(text);
    return opened;
}
