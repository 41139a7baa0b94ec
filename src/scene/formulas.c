/* The formulas of a scene, by what each is for. */
#include <string.h>

#include "drover/scene/scene.h"

static const char *const NAMES[FORMULA_USES] = {"steer", "mark", "rate", "potential"};

const char *formula_use_name(FormulaUse use) {
    return NAMES[use];
}

bool formula_use_find(const char *name, FormulaUse *use) {
    for (*use = 0; *use < FORMULA_USES; ++*use)
        if (strcmp(NAMES[*use], name) == 0) return true;
    return false;
}

const FormulaLanguage *formula_use_language(FormulaUse use) {
    if (formula_is_engines(use)) return &ENGINE_LANGUAGE;
    return use == FORMULA_STEER ? &STEER_LANGUAGE : &MARK_LANGUAGE;
}

const char *scene_formula(const Scene *scene, FormulaUse use) {
    if (!formula_is_engines(use))
        return use == FORMULA_STEER ? scene->rules.steer.text : scene->rules.mark.text;
    return scene->engine.is_potential == (use == FORMULA_POTENTIAL) ? scene->engine.formula.text
                                                                    : "";
}

bool scene_put_formula(Scene *scene, FormulaUse use, const char *text, int *column, Error *error) {
    *column = 1;
    if (!formula_is_engines(use) && !model_follows_formula(scene->model))
        return error_input(error, "%s needs model = formula, not %s", NAMES[use],
                           scene->model->name);
    Formula *formula = use == FORMULA_STEER  ? &scene->rules.steer
                       : use == FORMULA_MARK ? &scene->rules.mark
                                             : &scene->engine.formula;
    if (use == FORMULA_MARK && !*text)
        *formula = (Formula){0};
    else if (!formula_compile(formula, text, formula_use_language(use), &scene->knobs, column,
                              error))
        return false;
    if (!formula_is_engines(use)) return true;
    scene->engine.is_potential = use == FORMULA_POTENTIAL;
    if (scene->engine.number != ENGINE_OWN) {
        scene->engine.number = ENGINE_OWN;
        scene->engine.fuel = engine_fuel_param(ENGINE_OWN)->initial;
    }
    return true;
}

void scene_share_knobs(Scene *scene) {
    formula_set_knobs(&scene->rules.steer, &scene->knobs);
    formula_set_knobs(&scene->rules.mark, &scene->knobs);
    formula_set_knobs(&scene->engine.formula, &scene->knobs);
}
