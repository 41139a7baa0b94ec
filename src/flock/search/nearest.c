#include "nearest.h"

enum { CANDIDATES_MAX = 4096, RUN = 8 };

#define BATCH_LENGTH 4.0f /* in sides of a row: points farther apart share too few candidates */
#define FIRST_REACH 0.99f /* likewise: just short of a second ring of rows */

/* One point at a time, by insertion. Returns the squared distance of the last, or of its sight. */
static float rank_exactly(const NearestSearch *search, const Window *window, int lane,
                          Nearest *nearest) {
    const int self = nearest->span.begin + lane, last = search->few - 1;
    const Vec3 here = points_at(&search->points, self);
    float squares[NEAREST_MAX];
    for (int rank = 0; rank < NEAREST_MAX; rank++) {
        squares[rank] = search->sight * search->sight;
        nearest->mates[rank][lane] = self;
    }
    for (const IndexRange *span = window->spans; span < window->spans + window->span_count; span++)
        for (int i = span->begin; i < span->end; i++) {
            const float square = vec3_distance_squared(points_at(&search->points, i), here);
            if (square >= squares[last] || i == self) continue;
            int rank = last;
            for (; rank > 0 && squares[rank - 1] > square; rank--) {
                squares[rank] = squares[rank - 1];
                nearest->mates[rank][lane] = nearest->mates[rank - 1][lane];
            }
            squares[rank] = square;
            nearest->mates[rank][lane] = i;
        }
    return squares[last];
}

/* Writes whole runs, which is quicker than stopping at the end of each span. */
static void list_candidates(const Window *window, int32_t *candidates) {
    for (const IndexRange *span = window->spans; span < window->spans + window->span_count;
         span++) {
        const int begin = span->begin, count = span->end - begin;
        for (int done = 0; done < count; done += RUN)
            for (int i = 0; i < RUN; i++) candidates[done + i] = begin + done + i;
        candidates += count;
    }
}

typedef union {
    float real;
    int32_t bits;
} FloatBits;

/* Finds the batch's mates among the spans, and returns how far off the farthest may be. */
static float rank_batch(const NearestSearch *search, const Window *window, Nearest *nearest) {
    const int first = nearest->span.begin, count = nearest->span.end - first, few = search->few;
    float farthest = 0;
    if (window->total > CANDIDATES_MAX) {
        for (int lane = 0; lane < count; lane++)
            farthest = fmaxf(farthest, rank_exactly(search, window, lane, nearest));
        return sqrtf(farthest);
    }

    int32_t candidates[CANDIDATES_MAX + RUN];
    list_candidates(window, candidates);
    Ranking ranking;
    ranking.few = few;
    const int32_t number = ranking.number_bits =
        INT32_MAX >> (__builtin_clz((unsigned)window->total) - 1);
    search->kernel->rank_points(&search->points, nearest->span, candidates, window->total,
                                &ranking);

    const int32_t sight = (FloatBits){search->sight * search->sight}.bits;
    for (int lane = 0; lane < count; lane++) {
        bool tied = false;
        for (int rank = 0; rank < few; rank++) {
            const int32_t key = ranking.keys[rank][lane];
            nearest->mates[rank][lane] = key < sight ? candidates[key & number] : first + lane;
            tied |= (key ^ sight) <= number;
        }
        const int32_t last = ranking.keys[few - 1][lane];
        tied |= last < sight && (last ^ ranking.keys[few][lane]) <= number;
        const float square = tied ? rank_exactly(search, window, lane, nearest)
                                  : (FloatBits){.bits = min_int(last | number, sight)}.real;
        farthest = max_float(square, farthest);
    }
    return sqrtf(farthest);
}

static void leave_spare_lanes_alone(Nearest *nearest, int few) {
    const int first = nearest->span.begin;
    for (int lane = nearest->span.end - first; lane < NEAREST_BATCH; lane++)
        for (int rank = 0; rank < few; rank++) nearest->mates[rank][lane] = first + lane;
}

static IndexRange batch_from(const NearestSearch *search, int first, int limit) {
    const Points *points = &search->points;
    const int row_end = rows_end_of(search->grid, points_at(points, first));
    const float farthest = points->x[first] + BATCH_LENGTH / search->grid->scale;
    int end = min_int(first + NEAREST_BATCH, min_int(limit, row_end));
    while (points->x[end - 1] > farthest) end--;
    return (IndexRange){first, end};
}

bool nearest_find(const NearestSearch *search, int first, int limit, Nearest *nearest) {
    nearest->span = batch_from(search, first, limit);
    leave_spare_lanes_alone(nearest, search->few);
    const Box3 box = points_box(&search->points, nearest->span);
    float reach = FIRST_REACH / search->grid->scale;
    Window window;
    for (bool at_once = true;; at_once = false) {
        rows_near(search->grid, box, reach, &window);
        const float needed = rank_batch(search, &window, nearest);
        if (needed <= reach) return at_once;
        reach = min_float(needed, 2 * reach);
    }
}

void nearest_find_one(const NearestSearch *search, int index, Nearest *nearest) {
    Window all = {0};
    window_add(&all, 0, search->points.count);
    nearest->span = (IndexRange){index, index + 1};
    leave_spare_lanes_alone(nearest, search->few);
    rank_exactly(search, &all, 0, nearest);
}
