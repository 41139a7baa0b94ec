/* Moving a scene whose field comes from the seed on to another seed. */
#include "drover/scene/scene.h"

static void take_setting(Scene *scene, const Scene *from, const char *name) {
    Setting setting;
    if (scene_find_setting(scene, name, &setting, &(Error){0}))
        scene_put(scene, setting, scene_get(from, setting));
}

bool scene_copy_for_seed(Scene *copy, const Scene *scene, uint64_t seed, Error *error) {
    if (!scene->seeded.field) return scene_copy(copy, scene, error);
    Scene fresh;
    const bool loaded =
        scene_load(&fresh, &(SceneRequest){.name = RANDOM_SCENE, .seed = seed}, error);
    *copy = *scene;
    copy->shapes = loaded ? fresh.shapes : (Shapes){0};
    if (!loaded) return false;
    take_setting(copy, &fresh, "start-x");
    take_setting(copy, &fresh, "start-y");
    take_setting(copy, &fresh, "start-radius");
    if (scene->seeded.count) take_setting(copy, &fresh, "count");
    if (scene->seeded.par) take_setting(copy, &fresh, "par");
    copy->seeded = scene->seeded;
    return true;
}
