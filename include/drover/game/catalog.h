/* The built-in scenes and the engines as the menu offers them, with the player's medals. */
#ifndef DROVER_GAME_CATALOG_H
#define DROVER_GAME_CATALOG_H

#include "drover/game/records.h"

typedef struct {
    const char *scene; /* to open */
    int engine;        /* to choose then; or 0 */
    char name[SCENE_NAME_SIZE], about[SCENE_LINE_SIZE];
    MenuGroup group;
    const char *suggestion; /* to a newcomer; or NULL */
    bool has_record;
    Targets targets;
    Best best;
} CatalogEntry;

enum { CATALOG_MAX = 64 };

/* Group by group, each with its best things first. */
typedef struct {
    CatalogEntry entries[CATALOG_MAX];
    int count;
} Catalog;

/* Unless `recorded`, the score file is not read. */
void catalog_fill(Catalog *catalog, bool recorded);

#endif
