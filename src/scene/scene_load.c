/* Finds the layers that a request names, and has them built into a scene. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/text.h"
#include "scene_layers.h"

/* A user's base may have a base of its own, and so on. Only built-in scenes can be bases. */
enum { BASES_MAX = 4 };

/* Room is left below the file for its bases. */
typedef struct {
    Layer *room, *lowest, *file, *end;
} Stack;

static bool open_builtin(Layer *layer, const Builtin *builtin, Error *error) {
    layer->is_builtin = true;
    return source_from_bytes(&layer->source, builtin->name, builtin->bytes, builtin->size, error) &&
           layer_survey(layer, error);
}

/* A built-in name wins over a file of exactly that name, and stands in for a missing one in any
 * letter case. */
static bool open_named(Layer *layer, const char *name, Error *error) {
    const Builtin *builtin = builtin_find(name);
    const bool missing = strcmp(name, "-") != 0 && access(name, F_OK) != 0 && errno == ENOENT;
    if (builtin && (missing || strcmp(name, builtin->name) == 0))
        return open_builtin(layer, builtin, error);
    if (missing) {
        error_input(error, "%.300s: no such file or built-in scene", name);
        return error_suggest(error, builtin_nearest(name), "see --list");
    }
    return source_read(&layer->source, name, error) && layer_survey(layer, error);
}

static bool open_option(Layer *layer, const char *setting, Error *error) {
    if (!source_from_option(&layer->source, setting, error)) return false;
    /* In a file it could pass for a blank line or a comment. */
    if (setting[strcspn(setting, "=#")] == '=') return layer_survey(layer, error);
    error_input(error, "expected NAME=VALUE");
    return source_locate(&layer->source, 1, error);
}

static bool open_bases(Stack *stack, Error *error) {
    const Builtin *base = NULL;
    for (const Layer *layer = stack->file; layer < stack->end; layer++)
        if (layer->base) base = layer->base;
    for (; base; base = stack->lowest->base) {
        if (stack->lowest == stack->room)
            return error_input(error, "%s: its bases are more than %d deep", base->name, BASES_MAX);
        if (!open_builtin(--stack->lowest, base, error)) return false;
    }
    return true;
}

static bool open_layers(Stack *stack, const SceneRequest *request, Error *error) {
    if (!open_named(stack->file, request->name, error)) return false;
    for (int i = 0; i < request->setting_count; i++)
        if (!open_option(stack->file + 1 + i, request->settings[i], error)) return false;
    return open_bases(stack, error);
}

static void name_after_file(Scene *scene, const char *path) {
    const char *slash = strrchr(path, '/');
    text_copy_safe(scene->name, sizeof scene->name, slash ? slash + 1 : path);
    char *suffix = strrchr(scene->name, '.');
    if (suffix && suffix != scene->name) *suffix = '\0';
}

static bool build(Scene *scene, const Stack *stack, Error *error) {
    if (!layers_build(scene, stack->lowest, (int)(stack->end - stack->lowest), error)) return false;
    const Scene as_written = layers_defaults(stack->lowest, (int)(stack->file - stack->lowest) + 1);
    const bool field_is_gone = stack->file->is_builtin && as_written.model != scene->model;
    name_after_file(scene, field_is_gone ? scene->model->name : stack->file->source.name);
    scene->stock = stack->file->is_builtin && stack->end == stack->file + 1;
    return true;
}

bool scene_load(Scene *scene, const SceneRequest *request, Error *error) {
    const int count = BASES_MAX + 1 + request->setting_count;
    Layer *room = calloc((size_t)count, sizeof *room);
    if (!room) return error_no_memory(error, "the scene");
    Stack stack = {room, room + BASES_MAX, room + BASES_MAX, room + count};
    const bool ok = open_layers(&stack, request, error) && build(scene, &stack, error);
    for (int i = 0; i < count; i++) source_free(&room[i].source);
    free(room);
    return ok;
}
