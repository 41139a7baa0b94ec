/* The kernel for AVX2: eight agents at a time. */
#include "sense.h"

#ifdef __x86_64__
#define LANES 8
#define KERNEL AVX2_KERNEL
#include "kernel.h"
#endif
