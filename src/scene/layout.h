/* Herding fields made from a number. */
#ifndef DROVER_SCENE_LAYOUT_H
#define DROVER_SCENE_LAYOUT_H

#include <stdint.h>
#include <stdio.h>

/* Writes the lines of a scene file for a field of 1600 by 900: its shapes, the size and place of
 * the flock, and a par. */
void layout_print(uint64_t seed, FILE *out);

#endif
