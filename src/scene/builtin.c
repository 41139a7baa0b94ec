#include "drover/scene/builtin.h"

#include <strings.h>

static const Builtin BUILTINS[] = {
    {"dusk", .group = GROUP_WATCH, .tour_seconds = 120, .suggestion = "see this"},
    {"murmuration", .group = GROUP_WATCH, .tour_seconds = 30},
    {"flock", .group = GROUP_WATCH, .tour_seconds = 25},
    {"school", .group = GROUP_WATCH, .tour_seconds = 15},
    {"obstacles", .group = GROUP_WATCH, .tour_seconds = 25},
    {"shepherd", .group = GROUP_WATCH, .tour_seconds = 40},
    {"path", .group = GROUP_WATCH, .tour_seconds = 25},
    {"beasts", .group = GROUP_WATCH, .tour_seconds = 20},
    {"bench", .group = GROUP_WATCH},

    {"lesson", .group = GROUP_LEARN},
    {"vicsek", .group = GROUP_LEARN, .tour_seconds = 20},
    {"bands", .group = GROUP_LEARN},
    {"swarm", .group = GROUP_LEARN},
    {"mill", .group = GROUP_LEARN, .tour_seconds = 25},
    {"leaders", .group = GROUP_LEARN},

    {"pasture", .group = GROUP_HERD, .tour_seconds = 90},
    {"level-1", .group = GROUP_HERD, .suggestion = "start here"},
    {"level-2", .group = GROUP_HERD},
    {"level-3", .group = GROUP_HERD},
    {"level-4", .group = GROUP_HERD},
    {"level-5", .group = GROUP_HERD},
    {"level-6", .group = GROUP_HERD},
    {"level-7", .group = GROUP_HERD},
    {"level-8", .group = GROUP_HERD},
    {"level-9", .group = GROUP_HERD},
    {"level-10", .group = GROUP_HERD},
    {"daily", .group = GROUP_HERD, .origin = ORIGIN_DATE},
    {"random", .group = GROUP_HERD, .origin = ORIGIN_SEED},

    {"engine", .group = GROUP_ENGINE, .suggestion = "try first"},
    {"steam", .group = GROUP_ENGINE},
};

const Builtin *builtin_at(int index) {
    return index < LENGTH(BUILTINS) ? &BUILTINS[index] : NULL;
}

const Builtin *builtin_find(const char *name) {
    for (int i = 0; i < LENGTH(BUILTINS); i++)
        if (strcasecmp(BUILTINS[i].name, name) == 0) return &BUILTINS[i];
    return NULL;
}

const Builtin *builtin_next_level(const Builtin *won) {
    if (won->origin == ORIGIN_SEED) return won;
    const Builtin *next = builtin_at((int)(won - BUILTINS) + 1);
    return won->group == GROUP_HERD && next && next->group == GROUP_HERD ? next : NULL;
}

const Builtin *builtin_next_on_tour(const Builtin *shown) {
    int index = shown ? (int)(shown - BUILTINS) : -1;
    do index = (index + 1) % LENGTH(BUILTINS);
    while (BUILTINS[index].tour_seconds == 0);
    return &BUILTINS[index];
}
