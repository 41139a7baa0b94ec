/* A key is one row, which feeds dispatch, the key bar and the help overlay. */
#ifndef DROVER_UI_KEYS_H
#define DROVER_UI_KEYS_H

#include "drover/base/event.h"
#include "drover/base/vec2.h"

/* Where a row applies. Several hold at once, and the first row that matches wins. */
typedef enum {
    ON_HELP = 1 << 0,
    ON_MENU = 1 << 1,
    ON_TUNING = 1 << 2,
    ON_RESULT = 1 << 3,
    ON_INSPECTOR = 1 << 4,
    ON_STEAM = 1 << 5, /* the field of a steam scene */
    ON_FIELD = 1 << 6,
    ON_ENGINE = 1 << 7,
    ON_ANY = 1 << 8
} KeyPlace;

typedef enum {
    ACTION_QUIT,
    ACTION_OTHER_SCREEN,
    ACTION_HELP,
    ACTION_MENU,
    ACTION_TUNE,
    ACTION_CLOSE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_GEAR,
    ACTION_RESTART,
    ACTION_SAVE_FRAME_RATE,
    ACTION_GLYPHS,
    ACTION_TERMINAL, /* the terminal's own business: it is here for the help */
    ACTION_CHOOSE,
    ACTION_OPEN,
    ACTION_ADJUST,
    ACTION_DEFAULTS,
    ACTION_SAVE_SCENE,
    ACTION_GO_ON,
    ACTION_STEER,
    ACTION_AUTO,
    ACTION_CALL_DOG,
    ACTION_ADD,
    ACTION_INSPECT,
    ACTION_INSPECT_NEXT,
    ACTION_PLOT,
    ACTION_PALETTE,
    ACTION_TRAILS,
    ACTION_ZOOM,
    ACTION_PAN,
    ACTION_WHOLE_FIELD,
    ACTION_FUEL_FINE,
    ACTION_FUEL_COARSE,
    ACTION_IGNITE,
    ACTION_PICK_ENGINE,
    ACTION_TEND
} Action;

enum { KEYS_IN_A_ROW = 8 };

typedef struct {
    unsigned places; /* of KeyPlace */
    Action action;
    int keys[KEYS_IN_A_ROW]; /* up to the first 0 */
    const char *name, *help; /* for the overlay; NULL leaves the row out */
    const char *bar_name, *bar_word;
    int playing_rank, watching_rank; /* in the bar, where the lowest is shed first; 0 for never */
} KeyRow;

const KeyRow *key_row(int index); /* NULL past the last */
const KeyRow *key_find(unsigned places, int key);

/* Whether a row applies in these places, and its keys have not been taken for something else. */
bool key_is_live(const KeyRow *row, unsigned places);

/* The way that a key points on screen; keys for less and more point left and right. */
Vec2 key_direction(int key);

#endif
