/* Fields such as a user might draw, made from a seed. */
#ifndef TESTS_RANDOM_FIELD_H
#define TESTS_RANDOM_FIELD_H

#include <stdint.h>

typedef struct {
    char text[1024]; /* for drive_start */
} RandomField;

/* 300 sheep, a pen anywhere with its gate on any side, up to three walls, of which two run
 * from the fence, and up to four big posts. Every gap is at least as wide as the gate. */
RandomField random_field(uint64_t seed);

#endif
