/* A scene being played: the field, the engine and their clocks. It owns all the state that a seed
 * reproduces, and only commands and steps change it.
 *
 * It holds the scene twice: as it was loaded, and as it is now. A restart and a save use the
 * second. Whether anything has changed, and so whether a run may set a record, is their difference.
 *
 * The screen that is hidden stands still, so that nobody is punished for looking at the other.
 * In a steam scene the two are one game, and a step of either moves both. */
#ifndef DROVER_GAME_GAME_H
#define DROVER_GAME_GAME_H

#include "drover/game/plan.h"
#include "drover/herd/dog.h"
#include "drover/herd/goal.h"

typedef struct Game Game;

Game *game_create(const Scene *scene, const GamePlan *plan, Error *error); /* copies the scene */
void game_destroy(Game *game);

/* These leave the game as it was if they fail. */
bool game_open(Game *game, const char *scene_name, Error *error);
bool game_apply(Game *game, const Command *command, Error *error);

/* The reader of a script goes on so many pages, or back. */
bool game_turn_pages(Game *game, int pages, Error *error);

/* One step of that screen, then the script's cues that have come due. False if one of those
 * failed; the step is taken all the same. */
bool game_step(Game *game, Screen screen, Error *error);

/* Takes as much of the field's next step as there is time for, so that keys can be answered in the
 * middle of a long one. True when what is left of it is brief. A game that keeps a log has no such
 * middle, since a script could not place a command there. */
bool game_begin_step(Game *game, double deadline);
double game_step_seconds(const Game *game, Screen screen);

const Scene *game_scene(const Game *game); /* as it is now */
const Scene *game_loaded_scene(const Game *game);
double game_usual_fuel(const Game *game); /* the scene's, unless the engine is no longer its own */

const Narration *game_narration(const Game *game);
const Flock *game_flock(const Game *game);
const Dog *game_dog(const Game *game);           /* NULL among agents that fly */
const Hunter *game_hunter(const Game *game);     /* the dog or the falcon; NULL while it is away */
bool game_is_automatic(const Game *game);        /* whether that plays by itself */
const Coaching *game_coaching(const Game *game); /* NULL unless the player is being coached */
const Engine *game_engine(const Game *game);
Screen game_screen(const Game *game);
bool game_is_running(const Game *game, Screen screen); /* it is on view, or under steam */
uint64_t game_seed(const Game *game);                  /* of the run on screen */
bool game_is_tended(const Game *game);                 /* by the automatic stoker */

double game_seconds(const Game *game);       /* simulated, since the scene was opened */
double game_field_seconds(const Game *game); /* of this run of the field; it stops at a win */
bool game_is_edited(const Game *game); /* its shapes or a formula are not as they were loaded */
bool game_has_won(const Game *game);
bool game_has_lost(const Game *game); /* under steam, by a wreck; that stops the clock too */
GoalKind game_goal(const Game *game); /* of the field */
Eligibility game_eligibility(const Game *game, Screen screen);

/* Its script is a saved run, which says how it should end. Ending that drops the rest of the
 * script. */
bool game_is_replay(const Game *game);
double game_end_replay(Game *game); /* returns the time that the run took */

/* Each becomes the other, so that whoever points at one sees another game. */
void game_exchange(Game *first, Game *second);

/* Changes whenever that screen starts afresh. */
unsigned game_run_number(const Game *game, Screen screen);

#endif
