#include "keywords.h"

#include <string.h>

#include "drover/scene/scene.h"

static const Keyword KEYWORDS[] = {
    {"model", LINE_MODEL, 0},
    {"base", LINE_BASE, 0},
    {"about", LINE_TEXT, offsetof(Scene, about)},
    {"hint", LINE_TEXT, offsetof(Scene, hint)},
    {"pen", LINE_SHAPE, SHAPE_PEN},
    {"dog", LINE_SHAPE, SHAPE_DOG},
    {"post", LINE_SHAPE, SHAPE_POST},
    {"waypoint", LINE_SHAPE, SHAPE_WAYPOINT},
    {"wall", LINE_SHAPE, SHAPE_WALL},
    {"knob", LINE_KNOB, 0},
    {"steer", LINE_FORMULA, FORMULA_STEER},
    {"mark", LINE_FORMULA, FORMULA_MARK},
    {"rate", LINE_FORMULA, FORMULA_RATE},
    {"potential", LINE_FORMULA, FORMULA_POTENTIAL},
    {"script", LINE_SCRIPT, 0},
};

const Keyword *keyword_find(const char *name) {
    static const Keyword engine = {"engine", LINE_ENGINE, 0}, setting = {NULL, LINE_SETTING, 0};
    for (int i = 0; i < LENGTH(KEYWORDS); i++)
        if (strcmp(KEYWORDS[i].name, name) == 0) return &KEYWORDS[i];
    return strcmp(engine.name, name) == 0 ? &engine : &setting;
}

const char *scene_keyword(int index) {
    return index < LENGTH(KEYWORDS) ? KEYWORDS[index].name : NULL;
}
