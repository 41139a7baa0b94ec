/* How a game is to be played, and what follows from that for its records. */
#ifndef DROVER_GAME_PLAN_H
#define DROVER_GAME_PLAN_H

#include "drover/flock/flock.h"
#include "drover/game/script.h"

typedef struct {
    uint64_t seed;
    bool keep_seed; /* every restart repeats it, instead of moving to the next */
    CpuOptions cpu;
    bool automatic;       /* the dog and the stoker play by themselves */
    const Script *script; /* NULL for the scene's own, if any; or it must outlive the game */
    bool has_reader;      /* somebody is there to press a key when the script waits */
    bool has_player;      /* a program gives the moves */
    FILE *log; /* NULL, or where each command is printed as it is applied; see command.h */
} GamePlan;

/* If no seed was given, a scene's own counts as given. */
static inline GamePlan plan_for_scene(GamePlan plan, const Scene *scene) {
    if (scene->has_seed && !plan.keep_seed) plan.seed = scene->seed;
    plan.keep_seed |= scene->has_seed;
    return plan;
}

/* Whether a run may set a record, and if not, why. */
typedef enum {
    ELIGIBLE,
    INELIGIBLE_TUNED,
    INELIGIBLE_HELPED,
    INELIGIBLE_SLOWED, /* these last two are for the records to judge */
    INELIGIBLE_WRECKED
} Eligibility;

#endif
