/* Herding fields made from a number. */
#ifndef DROVER_SCENE_RANDOM_FIELD_H
#define DROVER_SCENE_RANDOM_FIELD_H

#include <stdint.h>
#include <stdio.h>

enum { RANDOM_FIELD_SIZE = 4096 }; /* several times the longest text */

/* Writes the lines of a scene file for a field of 1600 by 900: its shapes, the size and place of
 * the flock, and a par. */
void random_field_print(uint64_t seed, FILE *out);

#endif
