/* Turns surveyed layers into a scene, in two more passes: the settings, and then the shapes, which
 * are checked against the field that the settings made.
 *
 * A higher layer may choose another model or engine than a lower one was written for. Lines of the
 * lower that were right for their own, and do not suit the new one, are then passed over. A
 * built-in scene loses its whole field, since its sizes mean nothing to another model. */
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/scene/words.h"
#include "scene_layers.h"

typedef struct {
    Scene *scene;
    const Layer *layers;
    int count;
    int lowest_kept[SHAPE_KINDS]; /* shapes in layers below these are overridden */

    int index;        /* of the layer being read */
    Scene as_written; /* only its model and engine matter: those that layer was written for */
    const void *given[SCENE_SETTINGS_MAX + 2]; /* the rows and texts that it has set */
    int given_count;

    int shape_count;
    struct {
        const Source *source;
        int line;
        float area;
    } largest; /* the shape to blame if no ground is left */
} Builder;

Scene layers_defaults(const Layer *layers, int count) {
    const Model *model = model_at(0);
    int engine = ENGINE_WORKHORSE;
    for (const Layer *layer = layers; layer < layers + count; layer++) {
        if (layer->model) model = layer->model;
        if (layer->engine) engine = layer->engine;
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

    const double before = scene_get(builder->scene, setting);
    scene_put(builder->scene, setting, value);
    if (is_repeat(builder, setting.param) && scene_get(builder->scene, setting) != before)
        return refuse_repeat(line.name, error);
    return true;
}

static bool is_surveyed(const char *name) {
    return strcmp(name, "base") == 0 || strcmp(name, "model") == 0 || strcmp(name, "engine") == 0;
}

static bool setting_line(void *context, char *text, int number, Error *error) {
    (void)number;
    Builder *builder = context;
    Assignment line;
    ShapeKind kind;
    if (!words_assignment(text, &line, error)) return false;
    if (shape_find(line.name, &kind) || is_surveyed(line.name)) return true;
    if (strcmp(line.name, "about") == 0)
        return put_text(builder, builder->scene->about, line, error);
    if (strcmp(line.name, "hint") == 0) return put_text(builder, builder->scene->hint, line, error);
    return put_setting(builder, line, error);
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
    if (!shape_add(builder->scene, kind, line.value, &area, error)) return false;
    if (area >= builder->largest.area) {
        builder->largest.source = &builder->layers[builder->index].source;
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
    if (!builder->largest.source || shapes_leave_free_ground(builder->scene, error)) return true;
    return source_locate(builder->largest.source, builder->largest.line, error);
}

bool layers_build(Scene *scene, const Layer *layers, int count, Error *error) {
    *scene = layers_defaults(layers, count);
    Builder builder = {.scene = scene, .layers = layers, .count = count};
    if (each_line(&builder, setting_line, error) && plan_shapes(&builder, error) &&
        each_line(&builder, shape_line, error) && check_ground(&builder, error))
        return true;
    scene_free(scene);
    return false;
}
