/* For any processor: four points at a time. */
#define LANES 4
#define RANK rank_vector
#include "rank.h"
