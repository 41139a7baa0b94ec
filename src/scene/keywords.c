#include "keywords.h"

#include <string.h>

#include "drover/scene/scene.h"

_Static_assert((int)SAY_SIZE == SCENE_LINE_SIZE, "all texts have one limit");

static const Keyword KEYWORDS[] = {
    {"model", LINE_MODEL, .which = 0},
    {"base", LINE_BASE, .which = 0},
    {"about", LINE_TEXT, .which = offsetof(Scene, about)},
    {"hint", LINE_TEXT, .which = offsetof(Scene, hint)},
    {"say", LINE_TEXT, .which = offsetof(Scene, rules.say), .defers = true},
    {"seed", LINE_SEED, .defers = true},
    {"pen", LINE_SHAPE, .which = SHAPE_PEN},
    {"dog", LINE_SHAPE, .which = SHAPE_DOG},
    {"post", LINE_SHAPE, .which = SHAPE_POST},
    {"waypoint", LINE_SHAPE, .which = SHAPE_WAYPOINT},
    {"wall", LINE_SHAPE, .which = SHAPE_WALL},
    {"knob", LINE_KNOB, .which = 0},
    {"steer", LINE_FORMULA, .which = FORMULA_STEER},
    {"force", LINE_FORMULA, .which = FORMULA_FORCE, .yields = true},
    {"mark", LINE_FORMULA, .which = FORMULA_MARK},
    {"rate", LINE_FORMULA, .which = FORMULA_RATE},
    {"potential", LINE_FORMULA, .which = FORMULA_POTENTIAL},
    {"spare-rate", LINE_FORMULA, .which = FORMULA_RATE, .spare = true},
    {"spare-potential", LINE_FORMULA, .which = FORMULA_POTENTIAL, .spare = true},
    {"script", LINE_SCRIPT, .which = 0},
    {"start", LINE_START, .defers = true},
};

const Keyword *keyword_find(const char *name, const char *value) {
    static const Keyword engine = {"engine", LINE_ENGINE, .which = 0},
                         setting = {NULL, LINE_SETTING, .which = 0};
    for (const Keyword *keyword = KEYWORDS; keyword < KEYWORDS + LENGTH(KEYWORDS); keyword++)
        if (strcmp(keyword->name, name) == 0)
            return keyword->yields && words_is_number(value) ? &setting : keyword;
    return strcmp(engine.name, name) == 0 ? &engine : &setting;
}

const char *scene_keyword(int index) {
    return index < LENGTH(KEYWORDS) ? KEYWORDS[index].name : NULL;
}
