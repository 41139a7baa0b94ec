/* A file defines LANES and KERNEL, and includes this to get a Kernel of that width and name. */
#include "boids_loops.h"
#include "nearest_loops.h"
#include "sense_loops.h"

const Kernel KERNEL = {count_batch, rank_batch, sum_batch,
                       rank_points, pull_boids, accelerate_boids};
