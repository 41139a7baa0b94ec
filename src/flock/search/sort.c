#include "sort.h"

#include "flock/lanes.h"

/* In agents. A sort reads from a row or so beyond the place that it writes. */
enum { CACHE_LINE = 16, READ_AHEAD = 1024, WRITE_AHEAD = 256 };

/* Agents move little in a step, so most pieces lie wholly outside a band, and are passed over. */
static bool touches(const Piece *piece, int begin, int end) {
    return piece->greatest >= begin && piece->least < end;
}

static bool lies_within(const Piece *piece, int begin, int end) {
    return piece->least >= begin && piece->greatest < end;
}

/* Adds each agent of the band to its cell's tally, and returns how many come before the band. */
static int tally_band(const Sort *sort, int begin, int end, int32_t *tallies) {
    const int32_t *cells = sort->cells;
    int before = 0;
    for (int p = 0; p < sort->piece_count; p++) {
        const Piece piece = sort->pieces[p];
        if (piece.greatest < begin) before += piece.span.end - piece.span.begin;
        if (lies_within(&piece, begin, end)) {
#pragma GCC unroll 4
            for (int i = piece.span.begin; i < piece.span.end; i++) tallies[cells[i]]++;
        } else if (touches(&piece, begin, end)) {
            for (int i = piece.span.begin; i < piece.span.end; i++) {
                before += cells[i] < begin;
                if (cells[i] >= begin && cells[i] < end) tallies[cells[i]]++;
            }
        }
    }
    return before;
}

/* The first half of a counting sort: returns each cell's next free place. That is kept in the start
 * of the cell after it, which is just what that must hold once the cell is full. */
static IndexRange open_cells(const Sort *sort, int begin, int end, int32_t *next) {
    if (begin == 0) sort->starts[0] = 0;
    memset(next + begin, 0, (size_t)(end - begin) * sizeof *next);
    const int before = tally_band(sort, begin, end, next);
    int place = before;
#pragma GCC unroll 4
    for (int cell = begin; cell < end; cell++) {
        const int tally = next[cell];
        next[cell] = place;
        place += tally;
    }
    return (IndexRange){before, place};
}

/* The second half: writes the index of each agent of the band at its place in `order`. */
static IndexRange order_band(const Sort *sort, int begin, int end, uint32_t *order) {
    int32_t *next = sort->starts + 1;
    const int32_t *cells = sort->cells;
    const IndexRange places = open_cells(sort, begin, end, next);
    for (int p = 0; p < sort->piece_count; p++) {
        const Piece piece = sort->pieces[p];
        if (lies_within(&piece, begin, end)) {
#pragma GCC unroll 4
            for (int i = piece.span.begin; i < piece.span.end; i++)
                order[next[cells[i]]++] = (uint32_t)i;
        } else if (touches(&piece, begin, end)) {
            for (int i = piece.span.begin; i < piece.span.end; i++)
                if (cells[i] >= begin && cells[i] < end) order[next[cells[i]]++] = (uint32_t)i;
        }
    }
    return places;
}

/* Four items, from the given places of an array of floats or of ids. */
LANES_INLINE void fetch(void *to, const void *from, const uint32_t places[4]) {
    int32_t items[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        memcpy(&items[i], (const char *)from + places[i] * sizeof *items, sizeof *items);
    const Ints all = {items[0], items[1], items[2], items[3]};
    memcpy(to, &all, sizeof all);
}

LANES_INLINE void prefetch(const Agents *agents, int index) {
    __builtin_prefetch(agents->x + index);
    __builtin_prefetch(agents->y + index);
    __builtin_prefetch(agents->vx + index);
    __builtin_prefetch(agents->vy + index);
    __builtin_prefetch(agents->id + index);
}

static int band_start(const Sort *sort, int band) {
    return (int)((int64_t)sort->cell_count * band / sort->band_count);
}

/* The order is kept where the ids will go. Fetching by it writes whole vectors, one after another,
 * which is much quicker than sending each agent to its place. */
static void sort_band(void *context, int number) {
    const Sort *sort = context;
    const int begin = band_start(sort, number), end = band_start(sort, number + 1);
    const Agents from = *sort->from, to = *sort->to;
    const IndexRange band = order_band(sort, begin, end, to.id);
    int place = band.begin;
    for (; place + 4 <= band.end; place += 4) {
        const uint32_t order[4] = {to.id[place], to.id[place + 1], to.id[place + 2],
                                   to.id[place + 3]};
        if (place % CACHE_LINE < 4 && place + READ_AHEAD < from.count) {
            prefetch(&from, place + READ_AHEAD);
            prefetch(&to, place + WRITE_AHEAD);
        }
        fetch(to.x + place, from.x, order);
        fetch(to.y + place, from.y, order);
        fetch(to.vx + place, from.vx, order);
        fetch(to.vy + place, from.vy, order);
        if (to.has_height) {
            fetch(to.z + place, from.z, order);
            fetch(to.vz + place, from.vz, order);
        }
        fetch(to.id + place, from.id, order);
        for (int f = 0; f < to.attribute_count; f++)
            fetch(to.attributes[f] + place, from.attributes[f], order);
    }
    for (; place < band.end; place++) agents_copy(&to, place, &from, (int)to.id[place]);
}

void sort_agents(Sort sort, Pool *pool, int threads) {
    if (sort.band_count == 1)
        sort_band(&sort, 0);
    else
        pool_run(pool, threads, sort.band_count, sort_band, &sort);
}
