/* For any processor: four agents at a time, as SSE2 and NEON have it. */
#define LANES 4
#define KERNEL VECTOR_KERNEL
#include "loops.h"
