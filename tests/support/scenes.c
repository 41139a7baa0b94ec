#include "scenes.h"

#include <stdlib.h>
#include <string.h>

char *scene_as_text(const Scene *scene) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) abort();
    scene_print(scene, stream);
    if (fclose(stream) != 0) abort();
    return text;
}

/* Bit for bit, so that -0 is not 0. No shape has padding. */
static bool same_items(const void *a, int a_count, const void *b, int b_count, size_t size) {
    return a_count == b_count && (a_count == 0 || memcmp(a, b, (size_t)a_count * size) == 0);
}

static bool shapes_match(const Shapes *a, const Shapes *b) {
    return same_items(&a->pen, a->has_pen, &b->pen, b->has_pen, sizeof(Pen)) &&
           same_items(&a->dog, a->has_dog, &b->dog, b->has_dog, sizeof(Vec2)) &&
           same_items(a->posts, a->post_count, b->posts, b->post_count, sizeof(Post)) &&
           same_items(a->walls, a->wall_count, b->walls, b->wall_count, sizeof(Wall)) &&
           same_items(a->waypoints, a->waypoint_count, b->waypoints, b->waypoint_count,
                      sizeof(Vec2));
}

bool scenes_match(const Scene *a, const Scene *b) {
    if (a->model != b->model || !a->start != !b->start) return false;
    for (FormulaUse use = 0; use < FORMULA_USES; use++) {
        const bool idle = formula_is_engines(use) && a->engine.number != ENGINE_OWN;
        if (!idle && strcmp(scene_formula(a, use), scene_formula(b, use)) != 0) return false;
    }
    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(a, settings);
    for (int i = 0; i < count; i++)
        if (scene_get(a, settings[i]) != scene_get(b, settings[i])) return false;
    return strcmp(a->script, b->script) == 0 && strcmp(a->about, b->about) == 0 &&
           strcmp(a->hint, b->hint) == 0 && shapes_match(&a->shapes, &b->shapes);
}
