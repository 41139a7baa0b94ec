#include "drover/game/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"
#include "drover/game/unsaved.h"

enum { BUILT_IN_ENTRIES_MAX = 64 };

static CatalogEntry *add(Catalog *catalog, MenuGroup group, const char *scene, const char *title) {
    CatalogEntry *entry = &catalog->entries[catalog->count++];
    *entry = (CatalogEntry){.group = group, .scene = scene};
    text_copy_safe(entry->title, sizeof entry->title, title);
    return entry;
}

static void give_engine(CatalogEntry *entry, int number, bool playing) {
    entry->engine = number;
    entry->has_record = true;
    entry->targets = targets_of_engine(number);
    if (playing) entry->best = record_of_engine(number);
}

static void add_builtin(Catalog *catalog, const Builtin *builtin, bool playing) {
    Scene scene;
    if (!builtin->title || !scene_load(&scene, &(SceneRequest){.name = builtin->name}, &(Error){0}))
        return;
    CatalogEntry *entry = add(catalog, builtin->group, builtin->name, builtin->title);
    memcpy(entry->about, scene.about, sizeof entry->about);
    entry->suggestion = builtin->suggestion;
    entry->targets = targets_of_scene(&scene);
    entry->has_record = scene.screen == SCREEN_FIELD && scene_has_record(&scene);
    if (entry->has_record && playing) entry->best = record_of_scene(&scene);
    if (scene.screen == SCREEN_ENGINE) give_engine(entry, scene.engine.number, playing);
    scene_free(&scene);
}

static void add_flawed_engines(Catalog *catalog, bool playing) {
    for (int number = 1; number < ENGINE_WORKHORSE; number++) {
        const EngineKind *kind = engine_kind(number);
        CatalogEntry *entry = add(catalog, GROUP_FLAWED, ENGINE_SCENE, "");
        snprintf(entry->title, sizeof entry->title, "%d %s", number, kind->name);
        snprintf(entry->about, sizeof entry->about, "%s", kind->lesson);
        give_engine(entry, number, playing);
    }
}

static void add_files(Catalog *catalog, SceneFiles files) {
    for (int i = 0; i < files.count; i++) {
        const SceneFile *file = &files.files[i];
        CatalogEntry *entry = add(catalog, GROUP_OWN, file->path, strrchr(file->path, '/') + 1);
        char *suffix = strrchr(entry->title, '.');
        if (suffix) *suffix = '\0';
        const time_t modified = (time_t)file->modified;
        entry->suggestion = modified ? "unsaved" : NULL;
        strftime(entry->about, sizeof entry->about,
                 modified
                     ? "Kept for you on %Y-%m-%d at %H:%M. To save it by name, press t, then w."
                     : "A scene file in this folder",
                 localtime_r(&modified, &(struct tm){0}));
    }
}

bool catalog_fill(Catalog *catalog, bool playing, Error *error) {
    catalog_free(catalog);
    Path folder;
    if (playing && state_path(&folder, UNSAVED_FOLDER, &(Error){0}))
        catalog->copies = scene_files_find(folder.text, true);
    if (playing) catalog->files = scene_files_find("./", false);
    const int most = BUILT_IN_ENTRIES_MAX + catalog->copies.count + catalog->files.count;
    catalog->entries = error_allocate(error, (size_t)most * sizeof(CatalogEntry), "the menu");
    if (!catalog->entries) return false;
    for (int i = 0; builtin_at(i); i++) add_builtin(catalog, builtin_at(i), playing);
    add_flawed_engines(catalog, playing);
    add_files(catalog, catalog->copies);
    add_files(catalog, catalog->files);
    return true;
}

void catalog_free(Catalog *catalog) {
    free(catalog->entries);
    scene_files_free(&catalog->copies);
    scene_files_free(&catalog->files);
    *catalog = (Catalog){0};
}
