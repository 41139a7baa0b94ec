/* A scene being played: the field, the engine and their clocks. It owns all the state that a seed
 * reproduces, and only commands and steps change it.
 *
 * The screen that is hidden stands still, so that nobody is punished for looking at the other.
 * In a steam scene the two are one game, and a step of either moves both. */
#ifndef DROVER_GAME_GAME_H
#define DROVER_GAME_GAME_H

#include "drover/game/narration.h"
#include "drover/game/plan.h"
#include "drover/herd/dog.h"

typedef struct Game Game;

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

/* The scene as it was loaded. What has changed since is kept by the flock, the engine and the look.
 */
const Scene *game_scene(const Game *game);

/* That scene with every setting as it is now, and no script to change them. It shares the shapes,
 * so do not free it. */
Scene game_current_scene(const Game *game);
double game_setting(const Game *game, Setting setting);

/* The scene's own value, except for the fuel of an engine that is not the scene's. */
double game_default_setting(const Game *game, Setting setting);

const Narration *game_narration(const Game *game);
const Look *game_look(const Game *game);
const Flock *game_flock(const Game *game);
const Dog *game_dog(const Game *game);
const Engine *game_engine(const Game *game);
Screen game_screen(const Game *game);
bool game_is_running(const Game *game, Screen screen); /* it is on view, or under steam */
uint64_t game_seed(const Game *game);                  /* of the run on screen */
bool game_is_tended(const Game *game);                 /* by the automatic stoker */

double game_seconds(const Game *game);       /* simulated, since the scene was opened */
double game_field_seconds(const Game *game); /* of this run of the field; it stops at a win */
bool game_has_won(const Game *game);
bool game_has_lost(const Game *game); /* under steam, by a wreck; that stops the clock too */
GoalKind game_goal(const Game *game); /* of the field */
bool game_is_level(const Game *game); /* there is a pen, and the dog must run to the pointer */
Eligibility game_eligibility(const Game *game, Screen screen);

/* Changes whenever that screen starts afresh. */
unsigned game_run_number(const Game *game, Screen screen);

#endif
