/* How a run turns out and whether it sets a record, and the built-in scenes with their records. */
#ifndef DROVER_GAME_RECORDS_H
#define DROVER_GAME_RECORDS_H

#include "drover/game/game.h"
#include "drover/game/scores.h"

/* Of the run on one screen. */
typedef struct {
    bool has_record; /* one is kept for this game, whether or not this run may set it */
    Best best;       /* before this run */
    bool slowed;     /* it has been played in slow motion, or step by step */

    bool over; /* the rest are set only then */
    double score;
    Eligibility eligibility;
    bool is_best;
    Error save_error;       /* of kind ERROR_NONE unless the record could not be saved */
    const char *next_level; /* NULL if none follows */
} Result;

/* Unless `recorded`, the score file is neither read nor written. */
Result result_start(const Game *game, Screen screen, bool recorded);

/* Call it after each step of that screen. It saves the record when the run ends with one. */
void result_step(Result *result, const Game *game, Screen screen, bool slowed);

typedef struct {
    const char *name;
    char about[SCENE_LINE_SIZE];
    bool is_level; /* it opens on a field with a pen */
    Best best;
} CatalogEntry;

/* The built-in scenes in the order of the menu; false past the last. */
bool catalog_entry(int index, bool recorded, CatalogEntry *entry);

#endif
