/* The first pass over a layer. */
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/scene/words.h"
#include "scene_layers.h"

enum { MODELS_MAX = 32 };

const Builtin *builtin_find(const char *name) {
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        if (strcasecmp(builtin->name, name) == 0) return builtin;
    return NULL;
}

const char *builtin_nearest(const char *name) {
    Suggestion suggestion = {.typed = name};
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        suggestion_offer(&suggestion, builtin->name);
    return suggestion.best;
}

bool refuse_repeat(const char *name, Error *error) {
    return error_input(error, "'%s' is set twice, to different values: keep one", name);
}

static bool survey_base(Layer *layer, const char *value, Error *error) {
    const Builtin *base = builtin_find(value);
    if (!base) {
        error_input(error, "base must be a built-in scene, not '%.40s'", value);
        return error_suggest(error, builtin_nearest(value), "see --list");
    }
    if (layer->base && layer->base != base) return refuse_repeat("base", error);
    layer->base = base;
    return true;
}

static bool survey_model(Layer *layer, const char *value, Error *error) {
    const char *names[MODELS_MAX];
    int count = 0;
    for (; count < MODELS_MAX && model_at(count); count++) names[count] = model_at(count)->name;
    const Param choice = {"model", PARAM_CHOICE, .max = count - 1, .choices = names};

    double index = 0;
    if (!param_parse(&choice, value, &index, error)) return false;
    if (layer->model && layer->model != model_at((int)index)) return refuse_repeat("model", error);
    layer->model = model_at((int)index);
    return true;
}

static bool survey_engine(Layer *layer, const char *value, Error *error) {
    double number = 0;
    if (!param_parse(param_find(engine_params(1), "engine"), value, &number, error)) return false;
    if (layer->engine && layer->engine != number) return refuse_repeat("engine", error);
    layer->engine = (int)number;
    return true;
}

static bool survey_shape(Layer *layer, ShapeKind kind, Assignment line, Error *error) {
    if (strcasecmp(line.value, NO_SHAPE) == 0)
        layer->clears[kind] = true;
    else
        layer->shape_counts[kind]++;
    if (kind < SHAPE_POST && layer->clears[kind] && layer->shape_counts[kind] > 0)
        return refuse_repeat(line.name, error);
    return true;
}

static bool survey_line(void *context, char *text, int number, Error *error) {
    (void)number;
    Layer *layer = context;
    Assignment line;
    ShapeKind kind;
    if (!words_assignment(text, &line, error)) return false;
    if (shape_find(line.name, &kind)) return survey_shape(layer, kind, line, error);
    if (strcmp(line.name, "base") == 0) return survey_base(layer, line.value, error);
    if (strcmp(line.name, "model") == 0) return survey_model(layer, line.value, error);
    if (strcmp(line.name, "engine") == 0) return survey_engine(layer, line.value, error);
    return true;
}

bool layer_survey(Layer *layer, Error *error) {
    return source_each_line(&layer->source, survey_line, layer, error);
}
