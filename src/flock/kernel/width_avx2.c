/* For AVX2: eight agents at a time. */
#include "kernel.h"

#ifdef __x86_64__
#define LANES 8
#define KERNEL AVX2_KERNEL
#include "loops.h"
#endif
