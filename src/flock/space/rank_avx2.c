/* For AVX2: eight points at a time. */
#include "rows.h"

#ifdef __x86_64__
#define LANES 8
#define RANK rank_avx2
#include "rank.h"
#endif
