/* The nearest few in three dimensions, found exactly.
 *
 * Points are taken a batch at a time: up to eight that follow each other in a row. Each candidate
 * is held against all of them at once, one to a vector lane, and passed down a short sorted list by
 * minimum and maximum, with no branch. What is sorted is a key: the bits of the squared distance,
 * with the lowest replaced by the candidate's number. If that leaves a tie for the last place, the
 * point is searched again by itself. So the vector width has no say in the result. */
#ifndef FLOCK_NEAREST_H
#define FLOCK_NEAREST_H

#include "flock/kernel/kernel.h"
#include "rows.h"

enum { NEAREST_BATCH = 8, NEAREST_MAX = 16, NEAREST_USUAL = 7 };

typedef struct {
    IndexRange span;
    /* Indices, by rank and then by lane. A point's own index stands for nobody. */
    int32_t mates[NEAREST_MAX][NEAREST_BATCH];
} Nearest;

/* The keys of the nearest `few` and of one more, by rank and then by lane. */
typedef struct Ranking {
    int few;
    int32_t number_bits; /* the mask of a candidate's number in its key */
    int32_t keys[NEAREST_MAX + 1][NEAREST_BATCH];
} Ranking;

typedef struct {
    const Kernel *kernel;
    const RowGrid *grid;
    Points points; /* sorted, and padded for a whole batch */
    int few;
    float sight; /* nobody farther than this counts */
} NearestSearch;

/* Finds the mates of a batch that begins at `first` and ends by `limit`. Returns whether the rows
 * next to its own were enough. */
bool nearest_find(const NearestSearch *search, int first, int limit, Nearest *nearest);

/* The mates of one point, as a batch of one. It needs no grid, and tries every point. */
void nearest_find_one(const NearestSearch *search, int index, Nearest *nearest);

#endif
