/* For `--simd off`: one point at a time. */
#define LANES 1
#define RANK rank_plain
#include "rank.h"
