/* The screensaver's round of the scenes, each of which plays by itself. */
#ifndef GAME_TOUR_H
#define GAME_TOUR_H

#include "drover/game/game.h"

typedef struct {
    const Builtin *stop; /* that it is at; NULL to stay on a scene that the user chose */
    int cells;           /* of the window; 0 if that is not known */
    double over_seconds; /* since the run was won or lost */
} Tour;

/* After each step of the game: true if it is time to open the next stop, and otherwise play on. */
bool tour_moves_on(Tour *tour, const Game *game, bool is_over);
bool tour_play(const Tour *tour, Game *game, Error *error);

#endif
