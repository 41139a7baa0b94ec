/* Loading a scene. It is a stack of layers, each of which overrides those under it: any base
 * scenes, then the file, then each --set in turn. Within one layer, order does not matter.
 *
 * There are four passes: a survey of each layer as it is opened; the settings, with each layer's
 * knobs declared first; the formulas, which may use any knob; and the shapes, which are checked
 * against the field that the settings made.
 *
 * A higher layer may choose another model or engine than a lower one was written for. Lines of the
 * lower that were right for their own, and do not suit the new one, are then passed over. A
 * built-in scene loses its whole field, since its sizes mean nothing to another model. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "drover/base/text.h"
#include "drover/scene/doubts.h"
#include "drover/scene/script_name.h"
#include "drover/scene/source.h"
#include "drover/scene/words.h"
#include "generated.h"
#include "knob_line.h"
#include "shapes.h"

#define NO_SHAPE "none" /* as a shape's value, it removes those of the layers below */

/* Only built-in scenes can be bases, and each may have a base of its own. */
enum { BASES_MAX = 4, MODELS_MAX = 32 };

/* A source, and what it says that decides how the other lines are read. */
typedef struct {
    Source source;
    bool is_builtin;
    bool is_look; /* for an option: it changes only how the scene is shown */
    Origin origin;
    const Builtin *base; /* NULL or 0, as are the next two, if it names none */
    const Model *model;
    int engine;
    bool has_formula[FORMULA_USES];
    int shape_counts[SHAPE_KINDS];
    bool clears[SHAPE_KINDS]; /* it says NO_SHAPE */
} Layer;

typedef struct {
    Scene *scene;
    Layer *layers; /* the lowest first */
    int count;
    int lowest_kept[SHAPE_KINDS]; /* shapes in layers below these are overridden */

    int index;        /* of the layer being read */
    Scene as_written; /* only its model and engine matter: those that layer was written for */
    const void
        *given[SCENE_SETTINGS_MAX + 3 + FORMULA_USES]; /* the rows and texts that it has set */
    int given_count;

    int shape_count;
    struct {
        const Source *source;
        int line;
        float area;
    } largest; /* the shape to blame if no ground is left */
} Builder;

static const Builtin *builtin_find(const char *name) {
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        if (strcasecmp(builtin->name, name) == 0) return builtin;
    return NULL;
}

static const char *builtin_nearest(const char *name) {
    Suggestion suggestion = {.typed = name};
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        suggestion_offer(&suggestion, builtin->name);
    return suggestion.best;
}

static bool refuse_repeat(const char *name, Error *error) {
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

static bool survey_formula(Layer *layer, FormulaUse use, Error *error) {
    layer->has_formula[use] = true;
    return !layer->has_formula[FORMULA_RATE] || !layer->has_formula[FORMULA_POTENTIAL] ||
           error_input(error, "an engine has a rate or a potential, not both: keep one");
}

static bool survey_line(void *context, char *text, int number, Error *error) {
    (void)number;
    Layer *layer = context;
    Assignment line;
    ShapeKind kind;
    FormulaUse use;
    if (!words_assignment(text, &line, error)) return false;
    if (formula_use_find(line.name, &use)) return survey_formula(layer, use, error);
    if (shape_find(line.name, &kind)) return survey_shape(layer, kind, line, error);
    if (strcmp(line.name, "base") == 0) return survey_base(layer, line.value, error);
    if (strcmp(line.name, "model") == 0) return survey_model(layer, line.value, error);
    if (strcmp(line.name, "engine") == 0) return survey_engine(layer, line.value, error);
    return true;
}

static bool open_builtin(Layer *layer, const Builtin *builtin, const SceneRequest *request,
                         Error *error) {
    layer->is_builtin = true;
    return generated_open(&layer->source, &layer->origin, builtin, request, error) &&
           source_each_line(&layer->source, survey_line, layer, error);
}

/* A built-in name wins over a file of exactly that name, and stands in for a missing one in any
 * letter case. */
static bool open_named(Layer *layer, const SceneRequest *request, Error *error) {
    const char *name = request->name;
    const Builtin *builtin = builtin_find(name);
    const bool missing = strcmp(name, "-") != 0 && access(name, F_OK) != 0 && errno == ENOENT;
    if (builtin && (missing || strcmp(name, builtin->name) == 0))
        return open_builtin(layer, builtin, request, error);
    if (missing) {
        char file[320];
        snprintf(file, sizeof file, "%s.scene", name);
        error_input(error, "%.300s: no such file or built-in scene", name);
        return error_suggest(error, access(file, F_OK) == 0 ? file : builtin_nearest(name),
                             "see --list");
    }
    return source_read(&layer->source, name, error) &&
           source_each_line(&layer->source, survey_line, layer, error);
}

static bool open_option(Layer *layer, const char *setting, Error *error) {
    if (!source_from_option(&layer->source, setting, error)) return false;
    /* In a file it could pass for a blank line or a comment. */
    if (setting[strcspn(setting, "=#")] == '=')
        return source_each_line(&layer->source, survey_line, layer, error);
    error_input(error, "expected NAME=VALUE");
    return source_locate(&layer->source, 1, error);
}

/* Opens the file, the options above it and the bases below it. */
static bool open_layers(Builder *builder, const SceneRequest *request, Error *error) {
    Layer *file = builder->layers;
    if (!open_named(file, request, error)) return false;
    const Builtin *base = file->base;
    for (int i = 1; i <= request->setting_count; i++) {
        if (!open_option(&file[i], request->settings[i - 1], error)) return false;
        if (file[i].base) base = file[i].base;
    }
    for (; base; base = builder->layers->base, builder->count++) {
        if (file - builder->layers == BASES_MAX)
            return error_input(error, "%s: its bases are more than %d deep", base->name, BASES_MAX);
        if (!open_builtin(--builder->layers, base, request, error)) return false;
    }
    return true;
}

/* The default scene of the model and engine that these layers choose. A formula chooses too. */
static Scene layers_defaults(const Layer *layers, int count) {
    const Model *model = model_at(0);
    int engine = ENGINE_WORKHORSE;
    for (const Layer *layer = layers; layer < layers + count; layer++) {
        if (layer->has_formula[FORMULA_STEER]) model = &FORMULA_MODEL;
        if (layer->model) model = layer->model;
        if (layer->engine) engine = layer->engine;
        if (layer->has_formula[FORMULA_RATE] || layer->has_formula[FORMULA_POTENTIAL])
            engine = ENGINE_OWN;
    }
    return scene_default(model, engine);
}

static void enter_layer(Builder *builder, int index) {
    const bool is_option = builder->layers[index].source.is_option;
    builder->index = index;
    builder->as_written = is_option ? *builder->scene : layers_defaults(builder->layers, index + 1);
    builder->given_count = 0;
}

static bool field_is_dropped(const Builder *builder) {
    return builder->layers[builder->index].is_builtin &&
           builder->as_written.model != builder->scene->model;
}

static bool each_line(Builder *builder, LineVisitor *visit, Error *error) {
    for (int i = 0; i < builder->count; i++) {
        enter_layer(builder, i);
        if (!source_each_line(&builder->layers[i].source, visit, builder, error)) return false;
    }
    return true;
}

/* Notes that this layer sets `what`, and says whether it has before. */
static bool is_repeat(Builder *builder, const void *what) {
    for (int i = 0; i < builder->given_count; i++)
        if (builder->given[i] == what) return true;
    builder->given[builder->given_count++] = what;
    return false;
}

static bool put_text(Builder *builder, char text[SCENE_LINE_SIZE], Assignment line, Error *error) {
    if (field_is_dropped(builder)) return true;
    if (strlen(line.value) >= SCENE_LINE_SIZE)
        return error_input(error, "%s is too long: the limit is %d bytes", line.name,
                           SCENE_LINE_SIZE - 1);
    char safe[SCENE_LINE_SIZE] = "";
    text_copy_safe(safe, sizeof safe, line.value);
    if (is_repeat(builder, text) && strcmp(text, safe) != 0) return refuse_repeat(line.name, error);
    memcpy(text, safe, sizeof safe);
    return true;
}

static bool put_script(Builder *builder, Assignment line, Error *error) {
    if (field_is_dropped(builder)) return true;
    const Source *source = &builder->layers[builder->index].source;
    char *script = builder->scene->script, name[SCENE_PATH_SIZE] = "";
    if (strcasecmp(line.value, NO_SHAPE) != 0 &&
        !script_name_resolve(line.value, source->is_option ? "" : source->name, name, error))
        return false;
    if (is_repeat(builder, script) && strcmp(script, name) != 0)
        return refuse_repeat(line.name, error);
    memcpy(script, name, sizeof name);
    return true;
}

static bool read_setting(const Scene *scene, Assignment line, Setting *setting, double *value,
                         Error *error) {
    return scene_find_setting(scene, line.name, setting, error) &&
           param_parse(setting->param, line.value, value, error);
}

static bool put_setting(Builder *builder, Assignment line, Error *error) {
    Setting setting;
    double value = 0;
    if (!read_setting(builder->scene, line, &setting, &value, error)) {
        Error unused;
        return read_setting(&builder->as_written, line, &setting, &value, &unused);
    }
    const bool of_the_field = setting.group != SETTING_ENGINE && strcmp(line.name, "screen") != 0;
    if (of_the_field && field_is_dropped(builder)) return true;

    builder->layers[builder->index].is_look = scene_is_look(setting);
    const double before = scene_get(builder->scene, setting);
    scene_put(builder->scene, setting, value);
    if (is_repeat(builder, setting.param) && scene_get(builder->scene, setting) != before)
        return refuse_repeat(line.name, error);
    return true;
}

static bool has_own_pass(const char *name) {
    return strcmp(name, "base") == 0 || strcmp(name, "model") == 0 || strcmp(name, "engine") == 0 ||
           strcmp(name, "knob") == 0 || formula_use_find(name, &(FormulaUse){0});
}

static bool setting_line(void *context, char *text, int number, Error *error) {
    (void)number;
    Builder *builder = context;
    Assignment line;
    ShapeKind kind;
    if (!words_assignment(text, &line, error)) return false;
    if (shape_find(line.name, &kind) || has_own_pass(line.name)) return true;
    if (strcmp(line.name, "about") == 0)
        return put_text(builder, builder->scene->about, line, error);
    if (strcmp(line.name, "hint") == 0) return put_text(builder, builder->scene->hint, line, error);
    if (strcmp(line.name, "script") == 0) return put_script(builder, line, error);
    return put_setting(builder, line, error);
}

static bool knob_line(void *context, char *text, int number, Error *error) {
    (void)number;
    Builder *builder = context;
    Assignment line;
    if (!words_assignment(text, &line, error)) return false;
    if (strcmp(line.name, "knob") != 0 || field_is_dropped(builder)) return true;
    const Knobs before = builder->scene->knobs;
    const Param *row = knob_line_add(builder->scene, line.value, error);
    if (!row) return false;
    const Param *old = &before.rows[row - builder->scene->knobs.rows];
    const bool same = old->min == row->min && old->max == row->max && old->initial == row->initial;
    return !is_repeat(builder, row) || same || refuse_repeat(row->name, error);
}

/* Call it after a layer's settings are read. Shapes of a higher layer were drawn for this field,
 * so they keep it from changing with the seed. */
static void note_origin(const Builder *builder) {
    const Layer *layer = &builder->layers[builder->index];
    Scene *scene = builder->scene;
    if (field_is_dropped(builder)) return;
    for (ShapeKind kind = 0; kind < SHAPE_KINDS; kind++)
        if (layer->shape_counts[kind] > 0 || layer->clears[kind]) scene->seeded.field = false;
    if (layer->origin.from_seed) scene->seeded = (Seeded){true, true, true};
    if (*layer->origin.date) memcpy(scene->date, layer->origin.date, sizeof scene->date);
}

static bool read_settings(Builder *builder, Error *error) {
    for (int i = 0; i < builder->count; i++) {
        const Source *source = &builder->layers[i].source;
        enter_layer(builder, i);
        if (!source_each_line(source, knob_line, builder, error)) return false;
        enter_layer(builder, i);
        if (!source_each_line(source, setting_line, builder, error)) return false;
        note_origin(builder);
    }
    return true;
}

static bool formula_line(void *context, char *text, int number, Error *error) {
    Builder *builder = context;
    Scene *scene = builder->scene;
    const Layer *layer = &builder->layers[builder->index];
    Assignment line;
    FormulaUse use;
    if (!words_assignment(text, &line, error)) return false;
    if (!formula_use_find(line.name, &use)) return true;
    if (model_follows_formula(builder->as_written.model) && !model_follows_formula(scene->model) &&
        !formula_is_engines(use))
        return true;
    if (is_repeat(builder, formula_use_name(use)) &&
        strcmp(scene_formula(scene, use), line.value) != 0)
        return refuse_repeat(line.name, error);
    if (formula_is_engines(use) && layer->engine && layer->engine != ENGINE_OWN)
        source_warn(&layer->source, number, "%s chooses engine %d, so 'engine = %d' is ignored",
                    line.name, ENGINE_OWN, layer->engine);

    int column = 0;
    if (scene_put_formula(scene, use, line.value, &column, error)) return true;
    return error_locate(error, "column %d",
                        source_indent(&layer->source, number) + line.offset + column);
}

/* A higher layer may have chosen another engine than a formula does. */
static bool read_formulas(Builder *builder, Error *error) {
    EngineRules *engine = &builder->scene->engine;
    const int number = engine->number;
    const double fuel = engine->fuel;
    if (!each_line(builder, formula_line, error)) return false;
    engine->number = number;
    engine->fuel = fuel;
    scene_share_knobs(builder->scene);
    return true;
}

static bool shape_line(void *context, char *text, int number, Error *error) {
    Builder *builder = context;
    Assignment line;
    ShapeKind kind;
    if (!words_assignment(text, &line, error)) return false;
    if (!shape_find(line.name, &kind) || strcasecmp(line.value, NO_SHAPE) == 0) return true;
    if (builder->index < builder->lowest_kept[kind] || field_is_dropped(builder)) return true;
    if (++builder->shape_count > SCENE_SHAPES_MAX)
        return error_input(error, "too many shapes: the limit is %d", SCENE_SHAPES_MAX);

    float area = 0;
    const ShapeLine shape = {&builder->layers[builder->index].source, number, kind, line.value};
    if (!shape_add(&builder->scene->shapes, &builder->scene->rules, shape, &area, error))
        return false;
    if (area >= builder->largest.area) {
        builder->largest.source = shape.source;
        builder->largest.line = number;
        builder->largest.area = area;
    }
    return true;
}

static bool plan_shapes(Builder *builder, Error *error) {
    int counts[SHAPE_KINDS] = {0};
    for (int i = 0; i < builder->count; i++) {
        const Layer *layer = &builder->layers[i];
        for (ShapeKind kind = 0; kind < SHAPE_KINDS; kind++) {
            const bool replaces = kind < SHAPE_POST && layer->shape_counts[kind] > 0;
            if (replaces || layer->clears[kind]) builder->lowest_kept[kind] = i;
            counts[kind] = min_int(counts[kind] + layer->shape_counts[kind], SCENE_SHAPES_MAX);
        }
    }
    return shapes_reserve(&builder->scene->shapes, counts, error);
}

static bool check_ground(const Builder *builder, Error *error) {
    const Scene *scene = builder->scene;
    if (!builder->largest.source || shapes_leave_free_ground(&scene->shapes, &scene->rules, error))
        return true;
    return source_locate(builder->largest.source, builder->largest.line, error);
}

static void name_after_file(Scene *scene, const char *path) {
    const char *slash = strrchr(path, '/');
    text_copy_safe(scene->name, sizeof scene->name, slash ? slash + 1 : path);
    char *suffix = strrchr(scene->name, '.');
    if (suffix && suffix != scene->name) *suffix = '\0';
}

static void warn_of_doubts(const Builder *builder) {
    const Source **sources = calloc((size_t)builder->count, sizeof(const Source *));
    if (!sources) return;
    for (int i = 0; i < builder->count; i++) sources[i] = &builder->layers[i].source;
    doubts_warn(builder->scene, sources, builder->count);
    free(sources);
}

static bool build(Builder *builder, const Layer *file, Error *error) {
    Scene *scene = builder->scene;
    *scene = layers_defaults(builder->layers, builder->count);
    if (!read_settings(builder, error) || !read_formulas(builder, error) ||
        !plan_shapes(builder, error) || !each_line(builder, shape_line, error) ||
        !check_ground(builder, error)) {
        scene_free(scene);
        return false;
    }
    enter_layer(builder, (int)(file - builder->layers));
    name_after_file(scene, field_is_dropped(builder) ? scene->model->name : file->source.name);
    scene->stock = file->is_builtin;
    for (const Layer *option = file + 1; option < builder->layers + builder->count; option++)
        scene->stock &= option->is_look;
    if (!scene->stock) warn_of_doubts(builder);
    return true;
}

bool scene_load(Scene *scene, const SceneRequest *request, Error *error) {
    const int count = BASES_MAX + 1 + request->setting_count;
    Layer *room = calloc((size_t)count, sizeof *room);
    if (!room) return error_no_memory(error, "the scene");
    Builder builder = {.scene = scene, .layers = room + BASES_MAX, .count = count - BASES_MAX};
    const bool ok =
        open_layers(&builder, request, error) && build(&builder, room + BASES_MAX, error);
    for (int i = 0; i < count; i++) source_free(&room[i].source);
    free(room);
    return ok;
}
