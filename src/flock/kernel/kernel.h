/* The loops that take most of a step's time. They are compiled from loops.h once for each width of
 * vector, and every width gives the same bits. */
#ifndef FLOCK_KERNEL_H
#define FLOCK_KERNEL_H

#include "flock/search/points.h"

typedef struct Senses Senses;
typedef struct Candidates Candidates;
typedef struct FlatBatch FlatBatch;
typedef struct Ranking Ranking;

/* The boids' parameters, with their gains multiplied in. */
typedef struct {
    float separation, alignment, cohesion;
    float radius, spacing;
    float force, thrust, slowest, fastest;
} BoidsWeights;

typedef struct {
    /* How many candidates lie within `reach` of each agent. */
    void (*count)(const Senses *, const Candidates *, const FlatBatch *, float reach,
                  float *counts);
    /* Sets each agent's sight to just take in its nearest `few`; infinite if there are fewer. */
    void (*rank)(const Senses *, const Candidates *, FlatBatch *, int few);
    void (*sum)(const Senses *, const Candidates *, FlatBatch *);

    /* Finds the keys of the nearest candidates of each point of a batch. */
    void (*rank_points)(const Points *, IndexRange batch, const int32_t *candidates, int count,
                        Ranking *);

    /* Sets each batch's `steered` to the pull of the three rules together. */
    void (*pull_boids)(BoidsWeights, const Agents *, FlatBatch *batches, int count);
    /* Turns those pulls into new velocities. */
    void (*accelerate_boids)(BoidsWeights, const Agents *, FlatBatch *batches, int count);
} Kernel;

extern const Kernel PLAIN_KERNEL, VECTOR_KERNEL, AVX2_KERNEL;

static inline const Kernel *kernel_choose(bool no_simd) {
    if (no_simd) return &PLAIN_KERNEL;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return &AVX2_KERNEL;
#endif
    return &VECTOR_KERNEL;
}

#endif
