#include "knob_line.h"

#include <string.h>

#include "drover/scene/words.h"

enum { NAME, MIN, MAX, VALUE, PARTS };

static bool is_taken(const Scene *scene, const char *name) {
    for (int i = 0; scene_keyword(i); i++)
        if (strcmp(scene_keyword(i), name) == 0) return true;
    Setting setting;
    if (scene_find_setting(scene, name, &setting, &(Error){0}) && setting.group != SETTING_KNOB)
        return true;
    if (!model_follows_formula(scene->model)) return formula_knows(&ENGINE_LANGUAGE, name);
    return formula_knows(&STEER_LANGUAGE, name) ||
           (scene->engine.number == ENGINE_OWN && formula_knows(&ENGINE_LANGUAGE, name));
}

const Param *knob_line_add(Scene *scene, char *text, Error *error) {
    Words words;
    if (!words_split(text, &words, error) ||
        !words_expect(&words, PARTS, PARTS, "knob = NAME MIN MAX VALUE", error))
        return NULL;
    const char *name = words.word[NAME];
    if (is_taken(scene, name)) {
        error_input(error, "'%s' already has a meaning here: give the knob another name", name);
        return NULL;
    }
    double numbers[PARTS];
    for (int i = MIN; i < PARTS; i++)
        if (!number_parse(words.word[i], &numbers[i], error)) return NULL;
    if (!knobs_declare(&scene->knobs, name, numbers[MIN], numbers[MAX], numbers[VALUE], error))
        return NULL;
    return param_find(knobs_params(&scene->knobs), name);
}
