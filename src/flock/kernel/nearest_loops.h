/* The inner loop of the search in three dimensions; nearest.h has the method. */
#include "flock/lanes.h"
#include "flock/search/nearest.h"

/* Leaves the lesser of each pair in `kept`, and returns the greater. */
LANES_INLINE Ints keep_lesser(Ints *kept, Ints key) {
    const Ints held = *kept;
    Ints lesser = key, greater = key;
    for (int i = 0; i < LANES; i++) lesser[i] = held[i] < key[i] ? held[i] : key[i];
    for (int i = 0; i < LANES; i++) greater[i] = held[i] > key[i] ? held[i] : key[i];
    *kept = lesser;
    return greater;
}

/* With a constant `few`, the whole list stays in registers. */
LANES_INLINE void rank_keys(const Points *points, int first, const int32_t *candidates, int count,
                            int few, Ranking *ranking, int lane) {
    const int32_t number_bits = ranking->number_bits;
    const Vec3s here = vec3s_load(points, first);
    Ints self = {0}, number = {0};
    for (int i = 0; i < LANES; i++) self[i] = first + i;
    Ints list[NEAREST_MAX + 1];
#pragma GCC unroll 8
    for (int rank = 0; rank <= few; rank++) list[rank] = (Ints){0} + INT32_MAX;
    for (int c = 0; c < count; c++, number += 1) {
        const int32_t other = candidates[c];
        const Vec3s offset = vec3s_sub(vec3s_all(points_at(points, other)), here);
        const Ints square = (Ints)vec3s_dot(offset, offset) | (self == other);
        Ints key = (square & (INT32_MAX & ~number_bits)) | number;
#pragma GCC unroll 8
        for (int rank = 0; rank <= few; rank++) key = keep_lesser(&list[rank], key);
    }
#pragma GCC unroll 8
    for (int rank = 0; rank <= few; rank++)
        memcpy(&ranking->keys[rank][lane], &list[rank], sizeof *list);
}

static void rank_points(const Points *points, IndexRange batch, const int32_t *candidates,
                        int count, Ranking *ranking) {
    for (int first = batch.begin, lane = 0; first < batch.end; first += LANES, lane += LANES)
        if (ranking->few == NEAREST_USUAL)
            rank_keys(points, first, candidates, count, NEAREST_USUAL, ranking, lane);
        else
            rank_keys(points, first, candidates, count, ranking->few, ranking, lane);
}
