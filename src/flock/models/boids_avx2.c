/* The boids' three rules for AVX2: eight birds at a time. */
#include "boids_rules.h"

#ifdef __x86_64__
#define LANES 8
#define BOIDS_LANES BOIDS_AVX2
#include "boids_lanes.h"
#endif
