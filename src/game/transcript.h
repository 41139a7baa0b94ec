/* What it takes to play a run of the field again: the scene as the run began, with its seed, and
 * the commands since then as a script. A game keeps one if somebody is there and can win. */
#ifndef GAME_TRANSCRIPT_H
#define GAME_TRANSCRIPT_H

#include "drover/game/game.h"

typedef struct Transcript Transcript;

/* At the start of a run. NULL if there is no memory, and the others then do nothing. */
Transcript *transcript_start(const Game *game);
void transcript_free(Transcript *transcript);

/* `seconds` is on the game's clock. */
void transcript_add(Transcript *transcript, double seconds, const Command *command,
                    const Scene *scene);
void transcript_skip(Transcript *transcript, double seconds); /* for which the field stood still */
void transcript_end(Transcript *transcript, double field_seconds);

#endif
