#include "drover/game/catalog.h"

#include <string.h>

static void add_engines(Catalog *catalog, const Builtin *builtin, bool recorded) {
    for (int number = ENGINE_WORKHORSE; number >= 1; number--) {
        CatalogEntry *entry = &catalog->entries[catalog->count++];
        *entry =
            (CatalogEntry){builtin->name,
                           number,
                           .group = builtin->group,
                           .has_record = true,
                           .suggestion = number == ENGINE_WORKHORSE ? builtin->suggestion : NULL,
                           .targets = targets_of_engine(number)};
        snprintf(entry->name, sizeof entry->name, "engine %d", number);
        snprintf(entry->about, sizeof entry->about, "%s", engine_kind(number)->lesson);
        if (recorded) entry->best = record_of_engine(number);
    }
}

static void add_scene(Catalog *catalog, const Scene *scene, bool recorded) {
    const Builtin *builtin = scene->builtin;
    CatalogEntry *entry = &catalog->entries[catalog->count++];
    *entry =
        (CatalogEntry){builtin->name, .group = builtin->group, .suggestion = builtin->suggestion,
                       .has_record = scene_has_record(scene), .targets = targets_of_scene(scene)};
    memcpy(entry->name, scene->name, sizeof entry->name);
    memcpy(entry->about, scene->about, sizeof entry->about);
    if (entry->has_record && recorded) entry->best = record_of_scene(scene);
}

void catalog_fill(Catalog *catalog, bool recorded) {
    catalog->count = 0;
    for (int i = 0; builtin_at(i); i++) {
        Scene scene;
        if (!scene_load(&scene, &(SceneRequest){.name = builtin_at(i)->name}, &(Error){0}))
            continue;
        if (scene.screen == SCREEN_ENGINE)
            add_engines(catalog, scene.builtin, recorded);
        else
            add_scene(catalog, &scene, recorded);
        scene_free(&scene);
    }
}
