/* The lines that pass between the game and a program that plays it. People write programs against
 * these, so keys may be added but never changed. */
#ifndef DROVER_APP_PROTOCOL_H
#define DROVER_APP_PROTOCOL_H

#include "drover/game/game.h"

enum { ANSWER_MAX = 4096 /* bytes */ };

/* The run is won or lost. On the engine screen, a round that is finished is won. */
bool protocol_is_over(const Game *game);

/* One line of JSON. That of step 0 has the field too. */
bool protocol_print(const Game *game, int64_t step, double seconds, bool done, FILE *out,
                    Error *error);

/* One of the commands of an answer. */
bool protocol_read_move(Command *move, const char *text, const Scene *scene, Error *error);

#endif
