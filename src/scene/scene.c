/* A scene as a value: its parameters by name, copying it and printing it. */
#include "drover/scene/scene.h"

#include <assert.h>
#include <string.h>

#include "builtin.h"
#include "drover/base/text.h"
#include "shapes.h"

enum { COMMENT_COLUMN = 32 };

#define USUAL_STEER "if(crowded, separation, alignment + 0.4*cohesion) + 3*dog + 0.3*goal"

static const char *const screens[] = {"field", "engine"};
static const char *const palettes[PALETTE_COUNT] = {"mood", "heading", "speed", "flock", "agent"};
static const char *const sceneries[] = {"auto", "grass",  "savanna", "water",
                                        "sky",  "sunset", "night"};

static const Param scene_rows[] = {
    CHOICE_PARAM("screen", Scene, screen, screens, SCREEN_FIELD, 0, "the screen it opens on"),
    CHOICE_PARAM("steam", Scene, steam, SWITCH_WORDS, 0, 0, "the engine drives the dog"),
    REAL_PARAM("par", Scene, par, 0, 86400, 0, 0, "s", "a good time to win in; 0 for none"),
    REAL_PARAM("gold", Scene, gold, 0, 86400, 0, 0, "s", "the time for gold; 0 for 40% of par"),
    CHOICE_PARAM("palette", Scene, look.palette, palettes, PALETTE_HEADING, 0,
                 "what colours show at the start"),
    CHOICE_PARAM("dots", Scene, look.dots, SWITCH_WORDS, 0, 0, "start in braille dots"),
    CHOICE_PARAM("trails", Scene, look.trails, SWITCH_WORDS, 0, 0, "start with trails"),
    CHOICE_PARAM("scenery", Scene, look.scenery, sceneries, SCENERY_AUTO, 0,
                 "what the painted theme shows"),
    WHOLE_PARAM("warm-up", Scene, look.warm_up, 0, 1e6, 0, 0, "steps",
                "shown sped up at the start"),
};

static const char *const keywords[] = {"model", "base", "about",    "hint",      "pen",
                                       "dog",   "post", "waypoint", "wall",      "knob",
                                       "steer", "mark", "rate",     "potential", "script"};

const char *scene_keyword(int index) {
    return index < LENGTH(keywords) ? keywords[index] : NULL;
}

static ParamTable group_params(const Scene *scene, SettingGroup group) {
    if (group == SETTING_FIELD) return scene->model->params;
    if (group == SETTING_ENGINE) return engine_params(scene->engine.number);
    if (group == SETTING_KNOB) return knobs_params(&scene->knobs);
    return (ParamTable)PARAM_TABLE(scene_rows);
}

static size_t group_offset(SettingGroup group) {
    if (group == SETTING_FIELD) return offsetof(Scene, rules);
    if (group == SETTING_KNOB) return offsetof(Scene, knobs);
    return group == SETTING_ENGINE ? offsetof(Scene, engine) : 0;
}

Scene scene_default(const Model *model, int engine) {
    Scene scene = {.model = model, .engine.number = engine};
    for (SettingGroup group = SETTING_FIELD; group <= SETTING_SCENE; group++)
        param_put_defaults(group_params(&scene, group), (char *)&scene + group_offset(group));
    scene.engine.number = engine;
    if (model_has_field(model, FIELD_FRIGHT)) scene.look.palette = PALETTE_MOOD;
    if (model_follows_formula(model))
        scene_put_formula(&scene, FORMULA_STEER, USUAL_STEER, &(int){0}, &(Error){0});
    return scene;
}

int scene_settings(const Scene *scene, Setting settings[SCENE_SETTINGS_MAX]) {
    int count = 0;
    for (SettingGroup group = SETTING_FIELD; group <= SETTING_SCENE; group++) {
        const ParamTable table = group_params(scene, group);
        assert(count + table.count <= SCENE_SETTINGS_MAX);
        for (int i = 0; i < table.count; i++) settings[count++] = (Setting){&table.rows[i], group};
    }
    return count;
}

static bool refuse_name(const Scene *scene, const char *name, Error *error) {
    const Model *other = model_with_param(name);
    if (other)
        return error_input(error, "the %s model has no '%s', as the %s model has; see --params",
                           scene->model->name, name, other->name);

    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(scene, settings);
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < count; i++) suggestion_offer(&suggestion, settings[i].param->name);
    for (int i = 0; i < LENGTH(keywords); i++) suggestion_offer(&suggestion, keywords[i]);
    if (suggestion.best && strcmp(name, suggestion.best) == 0)
        return error_input(error, "'%s' is fixed once a run starts", name);
    error_input(error, "unknown name '%.40s'", name);
    return error_suggest(error, suggestion.best, "see --params");
}

bool scene_find_setting(const Scene *scene, const char *name, Setting *setting, Error *error) {
    for (SettingGroup group = SETTING_FIELD; group <= SETTING_SCENE; group++) {
        *setting = (Setting){param_find(group_params(scene, group), name), group};
        if (setting->param) return true;
    }
    return refuse_name(scene, name, error);
}

bool scene_is_look(Setting setting) {
    return setting.group == SETTING_SCENE &&
           setting.param->offset - offsetof(Scene, look) < sizeof(Look);
}

double scene_get(const Scene *scene, Setting setting) {
    return param_get(setting.param, (const char *)scene + group_offset(setting.group));
}

static void stop_seeding(Seeded *seeded, const char *name) {
    if (strcmp(name, "count") == 0) seeded->count = false;
    if (strcmp(name, "par") == 0) seeded->par = false;
    if (strcmp(name, "width") == 0 || strcmp(name, "height") == 0 || strstr(name, "start-") == name)
        seeded->field = false;
}

void scene_put(Scene *scene, Setting setting, double value) {
    stop_seeding(&scene->seeded, setting.param->name);
    const int engine = scene->engine.number;
    param_put(setting.param, (char *)scene + group_offset(setting.group), value);
    if (scene->engine.number != engine)
        scene->engine.fuel = engine_fuel_param(scene->engine.number)->initial;
    if (setting.group == SETTING_KNOB) scene_share_knobs(scene);
}

bool scene_copy(Scene *copy, const Scene *scene, Error *error) {
    *copy = *scene;
    return shapes_reserve(&copy->shapes, (int[SHAPE_KINDS]){0}, error);
}

bool scene_check_shapes(const Scene *scene, Error *error) {
    return shapes_check_places(&scene->shapes, &scene->rules, error) &&
           shapes_leave_free_ground(&scene->shapes, &scene->rules, error);
}

void scene_free(Scene *scene) {
    shapes_free(&scene->shapes);
}

const char *scene_builtin_name(int index) {
    for (int i = 0; i < index; i++)
        if (!builtins[i].name) return NULL;
    return builtins[index].name;
}

static void print_text(const char *name, const char *text, FILE *out) {
    if (!*text) return;
    if (!strchr(text, '#') && *text != '"' && *text != '\'') {
        fprintf(out, "%s = %s\n", name, text);
        return;
    }
    fprintf(out, "%s = \"", name);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputs("\"\n", out);
}

static void print_setting(const Scene *scene, Setting setting, FILE *out) {
    const Param *param = setting.param;
    if (setting.group == SETTING_KNOB) {
        fprintf(out, "knob = %s %s %s %s\n", param->name, param_format(param, param->min).text,
                param_format(param, param->max).text,
                param_format(param, scene_get(scene, setting)).text);
        return;
    }
    const int width =
        fprintf(out, "%s = %s", param->name, param_format(param, scene_get(scene, setting)).text);
    fprintf(out, "%*s # %s\n", max_int(COMMENT_COLUMN - width, 0), "", param->help);
}

/* An engine's formula chooses that engine, so under another it is kept as a comment. */
static void print_formulas(const Scene *scene, FILE *out) {
    for (FormulaUse use = 0; use < FORMULA_USES; use++) {
        if (!*scene_formula(scene, use)) continue;
        const bool idle = formula_is_engines(use) && scene->engine.number != ENGINE_OWN;
        fprintf(out, "%s%s = %s\n", idle ? "# " : "", formula_use_name(use),
                scene_formula(scene, use));
    }
}

/* Defaults are written too, so that the file keeps its meaning if a later version changes one. */
void scene_print(const Scene *scene, FILE *out) {
    print_text("about", scene->about, out);
    print_text("hint", scene->hint, out);
    print_text("script", scene->script, out);
    fprintf(out, "model = %s\n", scene->model->name);
    print_formulas(scene, out);

    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(scene, settings);
    for (int i = 0; i < count; i++) {
        if (i > 0 && settings[i].group != settings[i - 1].group) fputc('\n', out);
        print_setting(scene, settings[i], out);
    }
    fputc('\n', out);
    shapes_print(&scene->shapes, out);
}
