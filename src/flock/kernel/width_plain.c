/* For `--simd off`: one agent at a time. */
#define LANES 1
#define KERNEL PLAIN_KERNEL
#include "loops.h"
