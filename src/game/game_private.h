/* The inside of a Game. game.c opens and steps one, commands.c changes it, and both call runs.c. */
#ifndef DROVER_GAME_PRIVATE_H
#define DROVER_GAME_PRIVATE_H

#include "drover/engine/stoker.h"
#include "drover/game/plan.h"
#include "drover/herd/dog.h"
#include "playback.h"

typedef struct {
    Flock *flock;
    Dog *dog;
    double seconds;
    double engine_debt; /* steam: seconds by which the engine is behind the field */
    bool dog_has_moved; /* for the step to come, which is being prepared */
    bool won;
} Field;

typedef struct Game {
    Scene *scene; /* on the heap, because the flock points at its shapes */
    GamePlan plan;
    Screen screen;
    Look look;
    Knobs knobs;
    double seconds;
    Script own_script; /* the scene's, if the plan has none */
    Playback playback;
    unsigned run_numbers[SCREENS];
    Eligibility eligibility[SCREENS];

    Field field;
    int starting_count; /* what a restart brings back: agents added by hand do not count */

    Engine engine;
    Stoker stoker;
    bool tended; /* by the stoker, not the player */
} Game;

/* runs.c. Those that fail leave the game as it was. */
bool run_start_field(Game *game, Rules rules, bool automatic, Error *error);
void run_start_engine(Game *game, EngineRules rules);
bool run_restart(Game *game, Error *error);
void run_disqualify(Game *game, Screen screen, Eligibility reason);
bool param_is_played(const Param *param);
void field_free(Field *field);

/* commands.c */
bool commands_play_cues(Game *game, Error *error);

#endif
