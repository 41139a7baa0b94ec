/* Where a scripted player wants the dog, from what it sees. */
#ifndef TESTS_TACTICS_H
#define TESTS_TACTICS_H

#include "sight.h"

/* All zeros is ready for a new field. */
typedef struct {
    Sight sight;
    Vec2 homeward[SIGHT_CELLS]; /* the way that a sheep there should go */
    float harm[SIGHT_CELLS];    /* the cost of a step there, from 1 up */
    float reach;                /* at which sheep seem to notice the dog */
    int stand;                  /* where the dog should be */
    Ways ways;                  /* to there */
} Tactics;

void tactics_think(Tactics *tactics, const Canvas *canvas);

/* Whether a bark from where the dog is would send many more sheep homeward than astray. */
bool tactics_favor_barking(const Tactics *tactics);

/* Whether the dog is in the way of calm sheep that are going home by themselves. */
bool tactics_favor_lying(const Tactics *tactics);

#endif
