/* The screensaver's round of the scenes, each of which plays by itself. */
#ifndef GAME_TOUR_H
#define GAME_TOUR_H

#include "drover/game/session.h"

typedef struct {
    const Builtin *stop; /* the last that it chose; NULL while on a named scene */
} Tour;

Tour tour_start(const Game *game);
bool tour_step(Tour *tour, Session *session, Error *error); /* after each step of the game */

#endif
