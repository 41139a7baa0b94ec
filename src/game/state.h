/* The inside of a Game. game.c opens and steps one, apply.c and scripted.c change it, and
 * runs.c starts its runs. */
#ifndef DROVER_GAME_STATE_H
#define DROVER_GAME_STATE_H

#include "drover/engine/stoker.h"
#include "drover/game/plan.h"
#include "drover/herd/dog.h"
#include "drover/herd/falcon.h"
#include "drover/scene/source.h"

#define TIME_SLACK 1e-6 /* with which clocks are compared, since they are sums of steps */

enum { TRANSCRIPT_BYTES_MAX = (SOURCE_MEBIBYTES_MAX - 1) << 20 }; /* so that it can be read */

/* One run of the field. */
typedef struct {
    Flock *flock;
    Dog *dog; /* NULL where the agents fly, and the player has the falcon */
    Falcon falcon;
    int spawned; /* agents added by hand, which a restart does not bring back */
    double seconds;
    double engine_debt; /* steam: seconds by which the engine is behind the field */
    bool in_mid_step;   /* the dog has taken it, and the flock has begun to */
    bool won;
} Field;

/* A script being played. Its clock keeps step with the game's, except that it stands still at a
 * wait until the reader turns the page, and jumps ahead if the reader does so early. With no reader
 * it passes over the waits, so the times are as written. */
typedef struct {
    Script script; /* not owned */
    bool has_reader;
    int next;        /* cue */
    double lead;     /* of the script's clock over the game's */
    int wanted_page; /* the cues before it are due at once */
    Narration narration;
} Playback;

/* What it takes to play a run of the field again: the scene as the run began, with its seed, and
 * the commands since then as a script. A game keeps one if somebody is there and can win. */
typedef struct {
    Scene scene;
    double started; /* on the game's clock, plus any time for which the field has stood still */
    FILE *out;      /* NULL once the run has ended */
    char *text;
    size_t size;
    Script script; /* of the last replay */
} Transcript;

typedef struct Game {
    /* Every setting lives in `now`; the flock and the engine are given copies as it changes. It is
     * on the heap because the flock points at its shapes. */
    Scene loaded, *now;
    GamePlan plan;
    double seconds;
    Script own_script; /* the scene's, if the plan has none */
    Playback playback;
    Transcript *transcript; /* or NULL */
    struct {
        const char *release; /* NULL unless this is a replay */
        double seconds;
        bool is_checked;
    } expected;
    unsigned run_numbers[SCREENS];
    Eligibility eligibility[SCREENS];

    Field field;
    Engine engine;
    Stoker stoker;
    bool tended; /* by the stoker, not the player */
} Game;

static inline bool field_is_automatic(const Field *field) {
    return field->dog ? dog_is_automatic(field->dog) : field->falcon.guide == GUIDE_AUTOMATIC;
}

/* runs.c. Those that fail leave the game as it was. */
bool run_start_field(Game *game, bool automatic, Error *error);
void run_start_engine(Game *game);
bool run_restart(Game *game, Error *error);
void run_judge(Game *game); /* after anything that may have cost a run its record */
void run_coach(Game *game); /* after anything that may have changed the advice */
void field_set_automatic(Field *field, bool automatic);
void field_free(Field *field);

/* transcript.c. If there is no memory for one, the game goes without. */
void transcript_start(Game *game); /* once both screens have started */
void transcript_add(Game *game, const Command *command);
void transcript_end(Game *game);
void transcript_free(Game *game);

/* scripted.c */
void scripted_rewind(Game *game); /* its script begins now */
bool scripted_play_due(Game *game, Error *error);

#endif
