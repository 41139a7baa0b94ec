/* A script being played. Its clock keeps step with the game's, except that it stands still at a
 * wait until the reader turns the page, and jumps ahead if the reader does so early. With no reader
 * it passes over the waits, so the times are as written. */
#ifndef GAME_PLAYBACK_H
#define GAME_PLAYBACK_H

#include "drover/game/narration.h"
#include "drover/game/script.h"

typedef struct {
    Script script; /* not owned */
    bool has_reader;
    int next;        /* cue */
    double lead;     /* of the script's clock over the game's */
    int wanted_page; /* the cues before it are due at once */
    Narration narration;
} Playback;

Playback playback_start(const Script *script, bool has_reader);

/* The next command that is due when the game's clock reads `seconds`, or NULL. */
const Command *playback_due(const Playback *playback, double seconds);

/* Moves past that command, and notes what it tells the reader. */
void playback_pass(Playback *playback, double seconds);

int playback_line(const Playback *playback); /* the number of the one that was last passed */

/* Makes all that comes before the page due. For an earlier page it begins again, so the caller
 * must put the game back as the scene has it. */
void playback_turn_to(Playback *playback, int page, double seconds);

#endif
