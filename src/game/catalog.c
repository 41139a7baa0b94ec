#include "drover/game/catalog.h"

#include <string.h>

/* Any other scene follows these: with the levels if it has a pen, and otherwise among the sights.
 */
static const char *const FIRST[GROUPS][8] = {
    [GROUP_WATCH] = {"dusk", "murmuration", "flock", "school", "obstacles", "shepherd"},
    [GROUP_LEARN] = {"lesson", "vicsek", "bands", "swarm", "mill", "leaders"},
    [GROUP_ENGINE] = {"engine", "steam"},
};

static bool is_listed(const char *name) {
    for (int group = 0; group < GROUPS; group++)
        for (int i = 0; FIRST[group][i]; i++)
            if (strcmp(FIRST[group][i], name) == 0) return true;
    return false;
}

static void add_engines(Catalog *catalog, const char *scene, bool recorded) {
    for (int number = ENGINE_WORKHORSE; number >= 1 && catalog->count < CATALOG_MAX; number--) {
        CatalogEntry *entry = &catalog->entries[catalog->count++];
        *entry = (CatalogEntry){scene, number, .group = GROUP_ENGINE, .has_record = true,
                                .targets = targets_of_engine(number)};
        snprintf(entry->name, sizeof entry->name, "engine %d", number);
        snprintf(entry->about, sizeof entry->about, "%s", engine_kind(number)->lesson);
        if (recorded) entry->best = record_of_engine(number);
    }
}

/* If it belongs in the group. */
static void add_scene(Catalog *catalog, const char *name, CatalogGroup group, bool recorded) {
    Scene scene;
    Error unused;
    if (catalog->count == CATALOG_MAX ||
        !scene_load(&scene, &(SceneRequest){.name = name}, &unused))
        return;
    const bool penned = scene.shapes.has_pen;
    if (scene.screen == SCREEN_ENGINE) {
        add_engines(catalog, name, recorded);
    } else if (is_listed(name) || group == (penned ? GROUP_HERD : GROUP_WATCH)) {
        CatalogEntry *entry = &catalog->entries[catalog->count++];
        *entry = (CatalogEntry){name, .group = group,
                                .has_record = penned && group != GROUP_LEARN && !scene.seeded.field,
                                .targets = targets_of_scene(&scene)};
        snprintf(entry->name, sizeof entry->name, "%s", name);
        memcpy(entry->about, scene.about, sizeof entry->about);
        if (entry->has_record && recorded) entry->best = record_of_scene(&scene);
    }
    scene_free(&scene);
}

void catalog_fill(Catalog *catalog, bool recorded) {
    catalog->count = 0;
    for (CatalogGroup group = 0; group < GROUPS; group++) {
        for (int i = 0; FIRST[group][i]; i++) add_scene(catalog, FIRST[group][i], group, recorded);
        for (int i = 0; scene_builtin_name(i) && (group == GROUP_WATCH || group == GROUP_HERD); i++)
            if (!is_listed(scene_builtin_name(i)))
                add_scene(catalog, scene_builtin_name(i), group, recorded);
    }
}

const char *catalog_group_name(CatalogGroup group) {
    static const char *const names[GROUPS] = {"watch", "learn", "herd", "engine"};
    return names[group];
}
