/* The inside of a Game, shared by game.c, apply.c and standing.c. */
#ifndef DROVER_GAME_GAME_STATE_H
#define DROVER_GAME_GAME_STATE_H

#include "drover/engine/stoker.h"
#include "drover/game/game.h"

typedef struct {
    Flock *flock;
    Dog *herd;
    double seconds;
    double engine_debt; /* steam: seconds by which the engine is behind the field */
    bool dog_has_moved; /* for the step to come, which is being prepared */
    bool won;
    Standing standing;
} Field;

struct Game {
    Scene *scene, *original; /* on the heap, because the flock points into the first */
    GamePlan plan;
    Screen screen;
    double seconds;
    int next_cue;
    unsigned run_numbers[2]; /* by Screen */

    Field field;
    int starting_count; /* what a restart brings back: agents added by hand do not count */

    Engine engine;
    Stoker *stoker; /* NULL while the player tends the engine */
    Standing engine_standing;
};

bool game_restart(Game *game, Error *error);
void game_restart_engine(Game *game);
bool game_set_tended(Game *game, bool tended, Error *error);

/* Choosing the engine and its fuel is playing, not tuning. */
bool param_is_played(const Param *param);

Standing standing_at_start(const Game *game, Screen screen, bool helped);

/* The first reason is the one that stays. */
void standing_lower(Game *game, Screen screen, Standing reason);

#endif
