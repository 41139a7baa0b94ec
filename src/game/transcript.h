/* What it takes to play a run of the field again: the scene as the run began, with its seed, and
 * the commands since then as a script. A game keeps one if somebody is there and can win. */
#ifndef GAME_TRANSCRIPT_H
#define GAME_TRANSCRIPT_H

#include "drover/game/script.h"
#include "drover/scene/source.h"

enum { TRANSCRIPT_BYTES_MAX = (SOURCE_MEBIBYTES_MAX - 1) << 20 }; /* so that it can be read */

typedef struct {
    Scene scene;
    double started; /* on the game's clock */
    FILE *out;      /* NULL once the run has ended */
    char *text;
    size_t size;
    Script script; /* of the last replay */
} Transcript;

/* At the start of a run. NULL if there is no memory, and the others then do nothing. */
Transcript *transcript_start(const Scene *scene, uint64_t seed, double seconds);
void transcript_free(Transcript *transcript);

/* `seconds` is on the game's clock. */
void transcript_add(Transcript *transcript, double seconds, const Command *command,
                    const Scene *scene);
void transcript_skip(Transcript *transcript, double seconds); /* for which the field stood still */
void transcript_end(Transcript *transcript, double field_seconds);

#endif
