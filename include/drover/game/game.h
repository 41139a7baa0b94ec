/* A scene being played: the field, the engine and their clocks. It owns all the state that a seed
 * reproduces, and only commands and steps change it.
 *
 * The screen that is hidden stands still, so that nobody is punished for looking at the other.
 * In a steam scene the two are one game, and a step of either moves both. */
#ifndef DROVER_GAME_GAME_H
#define DROVER_GAME_GAME_H

#include "drover/game/script.h"
#include "drover/herd/dog.h"

typedef struct Game Game;

typedef struct {
    uint64_t seed;
    bool keep_seed; /* every restart repeats it, instead of moving to the next */
    CpuOptions cpu;
    bool automatic;       /* the dog and the stoker play by themselves */
    const Script *script; /* NULL, or it must outlive the game */
} GamePlan;

/* Whether a run may set a record, and if not, why. */
typedef enum { RUN_FAIR, RUN_TUNED, RUN_HELPED } Standing;

Game *game_create(const Scene *scene, const GamePlan *plan, Error *error); /* copies the scene */
void game_destroy(Game *game);

/* These leave the game as it was if they fail. */
bool game_open(Game *game, const char *scene_name, Error *error);
bool game_apply(Game *game, const Command *command, Error *error);

/* One step of that screen, then the script's cues that have come due. False if one of those
 * failed; the step is taken all the same. */
bool game_step(Game *game, Screen screen, Error *error);

/* Works towards the next step of the screen on view, as flock_prepare does. True when what is left
 * of it is brief. */
bool game_prepare(Game *game, double deadline);
double game_step_seconds(const Game *game, Screen screen);

const Scene *game_scene(const Game *game);    /* with the settings as they are now */
const Scene *game_original(const Game *game); /* as it was loaded */
double game_default_fuel(const Game *game);   /* the scene's, unless the engine is now another */
const Flock *game_flock(const Game *game);
const Dog *game_dog(const Game *game);
const Engine *game_engine(const Game *game);
Screen game_screen(const Game *game);
uint64_t game_seed(const Game *game);  /* of the run on screen */
bool game_is_tended(const Game *game); /* by the automatic stoker */

double game_seconds(const Game *game);       /* simulated, since the scene was opened */
double game_field_seconds(const Game *game); /* of this run of the field; it stops at a win */
bool game_has_won(const Game *game);
Standing game_standing(const Game *game, Screen screen);

/* Changes whenever that screen starts afresh. */
unsigned game_run_number(const Game *game, Screen screen);

#endif
