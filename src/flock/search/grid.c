#include "grid.h"

#include "lanes.h"

enum {
    CELLS_PER_HEIGHT = 4,
    COLUMNS_MAX = 16384, /* beyond this, a float would place an agent too roughly for the slack */
    SPARE_CELLS_MAX = 600000,
    FEW_CELLS = 8
};

/* In agents. A sort reads from a row or so beyond the place that it writes. */
enum { CACHE_LINE = 16, READ_AHEAD = 1024, WRITE_AHEAD = 256 };

/* A search reaches this much farther than asked, in case rounding put an agent one cell out. */
#define SLACK 1.001

/* Enough for a flock that fills a sixth of its field, unless that would take megabytes. */
static int cell_budget(int count) {
    return count + min_int(5 * count, SPARE_CELLS_MAX) + 1024;
}

size_t grid_room(int count) {
    return (size_t)cell_budget(count) + 1;
}

/* A whole number of cells must span a wrapping field. Stretching a few to fit would make them much
 * too large, so those are halved. */
static double cells_to_span(double length, double cell) {
    const double fit = length / cell;
    return fit >= FEW_CELLS ? floor(fit) : ceil(2 * fit);
}

static Axis closed_axis(double length, double cell, int most, bool wraps) {
    const double wanted = cells_to_span(length, cell);
    const double folds = ceil(wanted / most);
    const int cells = (int)(wanted / folds);
    return (Axis){cells, cells * folds / length, wraps || folds > 1, folds > 1, 0};
}

static void choose_axes(Grid *grid, const Rules *rules, float reach) {
    const double high = reach * SLACK * SLACK, wide = high / CELLS_PER_HEIGHT;
    const int budget = cell_budget(rules->count);
    const int square = min_int((int)sqrt(budget / (double)CELLS_PER_HEIGHT), GRID_ROWS_MAX);
    if (rules->edges == EDGES_OPEN) {
        grid->down = (Axis){square, 1 / high, true, true, 0};
        grid->across = (Axis){square * CELLS_PER_HEIGHT, 1 / wide, true, true, 0};
        return;
    }
    const double spare_rows = budget / cells_to_span(rules->width, wide);
    const int most_rows = (int)clamp_double(spare_rows, square, GRID_ROWS_MAX);
    grid->down = closed_axis(rules->height, high, most_rows, grid->wraps);
    const int most_columns = min_int(budget / grid->down.cells, COLUMNS_MAX);
    grid->across = closed_axis(rules->width, wide, most_columns, grid->wraps);
}

static inline int margin_for(const Axis *axis, float reach) {
    return (int)clamp_double(reach * axis->scale * SLACK, 0, axis->cells) + 1;
}

void grid_lay_out(Grid *grid, const Rules *rules, float reach) {
    grid->reach = reach;
    grid->wraps = rules->edges == EDGES_WRAP;
    choose_axes(grid, rules, reach);
    grid->across.margin = margin_for(&grid->across, reach);
    grid->down.margin = margin_for(&grid->down, reach);
}

static int folded_cell(const Axis *axis, float at) {
    const int64_t cell = (int64_t)floor(clamp_double(at * axis->scale, -0x1p62, 0x1p62));
    if (!axis->folded) return cell <= 0 ? 0 : axis->cells - 1;
    const int rest = (int)(cell % axis->cells);
    return rest < 0 ? rest + axis->cells : rest;
}

static inline int axis_cell(const Axis *axis, float at) {
    const float cell = at * (float)axis->scale;
    return cell >= 0 && cell < (float)axis->cells ? (int)cell : folded_cell(axis, at);
}

int grid_row_of(const Grid *grid, float y) {
    return axis_cell(&grid->down, y);
}

/* Cells are numbered in floats, which hold them exactly, since SSE2 has no product or least of
 * ints. */
Piece grid_locate(const Grid *grid, const Agents *agents, IndexRange span, int32_t *cells) {
    const Axis across = grid->across, down = grid->down;
    const Vecs scale = {floats_all((float)across.scale), floats_all((float)down.scale)};
    const Vecs size = {floats_all((float)across.cells), floats_all((float)down.cells)};
    const float *x = agents->x, *y = agents->y;
    Floats least = floats_all((float)grid_cells(grid)), greatest = floats_all(-1);
    Piece piece = {span, INT32_MAX, -1};
    for (int first = span.begin; first < span.end; first += LANES) {
        if (first + LANES <= span.end) { /* another thread may be writing past the span */
            const Vecs at = {floats_load(x + first) * scale.x, floats_load(y + first) * scale.y};
            if (vecs_all_within(at, size)) {
                const Floats cell = floats_of(ints_of(at.y)) * size.x + floats_of(ints_of(at.x));
                const Ints whole = ints_of(cell);
                memcpy(cells + first, &whole, sizeof whole);
                least = floats_min(least, cell);
                greatest = floats_max(greatest, cell);
                continue;
            }
        }
        for (int i = first; i < min_int(first + LANES, span.end); i++) {
            cells[i] = axis_cell(&down, y[i]) * across.cells + axis_cell(&across, x[i]);
            piece.least = min_int(piece.least, cells[i]);
            piece.greatest = max_int(piece.greatest, cells[i]);
        }
    }
    for (int i = 0; i < LANES; i++) {
        piece.least = min_int(piece.least, (int)least[i]);
        piece.greatest = max_int(piece.greatest, (int)greatest[i]);
    }
    return piece;
}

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
    if (begin == 0) sort->grid->starts[0] = 0;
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
    int32_t *next = sort->grid->starts + 1;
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

/* The order is kept where the ids will go. Fetching by it writes whole vectors, one after another,
 * which is much quicker than sending each agent to its place. */
void grid_sort_band(const Sort *sort, int begin, int end) {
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
        fetch(to.id + place, from.id, order);
        for (int f = 0; f < to.field_count; f++) fetch(to.fields[f] + place, from.fields[f], order);
    }
    for (; place < band.end; place++) agents_copy(&to, place, &from, (int)to.id[place]);
}

void grid_sort(const Grid *grid, const Agents *from, int32_t *cells, Agents *to) {
    const Piece all = grid_locate(grid, from, (IndexRange){0, from->count}, cells);
    grid_sort_band(&(Sort){grid, from, cells, &all, 1, to}, 0, grid_cells(grid));
}

void grid_order(const Grid *grid, const Agents *agents, int32_t *cells, int32_t *order) {
    const Piece all = grid_locate(grid, agents, (IndexRange){0, agents->count}, cells);
    order_band(&(Sort){grid, agents, cells, &all, 1, NULL}, 0, grid_cells(grid), (uint32_t *)order);
}

/* Some cells of an axis. Those past its end carry on from its start. */
typedef struct {
    int first, count;
    bool at_edge; /* it met an end of the axis */
} CellRange;

static inline CellRange axis_range(const Axis *axis, int low, int high, float reach) {
    const int margin = margin_for(axis, reach);
    low -= margin;
    high += margin;
    if (low >= 0 && high < axis->cells) return (CellRange){low, high - low + 1, false};
    if (!axis->circular) {
        low = max_int(low, 0);
        return (CellRange){low, min_int(high, axis->cells - 1) - low + 1, true};
    }
    if (high - low + 1 >= axis->cells) return (CellRange){0, axis->cells, true};
    return (CellRange){low < 0 ? low + axis->cells : low, high - low + 1, true};
}

static inline void add_span(Window *window, int begin, int end) {
    window->spans[window->span_count] = (IndexRange){begin, end};
    window->span_count += end > begin;
    window->total += end - begin;
}

/* The common case, made short: three rows, with no edge or fold in reach. False if it is not. */
static inline bool inner_window(const Grid *grid, Vec2 first, Vec2 last, Window *window) {
    const Axis *across = &grid->across, *down = &grid->down;
    const float left = first.x * (float)across->scale, right = last.x * (float)across->scale;
    const float row = first.y * (float)down->scale;
    const float least = (float)across->margin, beyond = (float)(across->cells - across->margin);
    if (!(down->margin == 1 && row >= 1 && row < (float)(down->cells - 1) && left >= least &&
          left < beyond && right >= least && right < beyond))
        return false;
    const int begin = (int)left - across->margin, end = (int)right + across->margin + 1;
    const int32_t *starts = grid->starts + ((int)row - 1) * across->cells;
    int total = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++, starts += across->cells) {
        const IndexRange span = {starts[begin], starts[end]};
        window->spans[i] = span;
        total += span.end - span.begin;
    }
    window->span_count = 3;
    window->total = total;
    window->seam = false;
    return true;
}

__attribute__((noinline)) static void any_window(const Grid *grid, Vec2 first, Vec2 last,
                                                 float reach, Window *window) {
    const Axis *across = &grid->across, *down = &grid->down;
    const int own_row = axis_cell(down, first.y);
    const CellRange rows = axis_range(down, own_row, own_row, reach);
    const CellRange columns =
        axis_range(across, axis_cell(across, first.x), axis_cell(across, last.x), reach);
    const int end = columns.first + columns.count;
    window->span_count = window->total = 0;
    for (int i = 0, row = rows.first; i < rows.count; i++, row++) {
        if (row == down->cells) row = 0;
        const int32_t *starts = grid->starts + row * across->cells;
        add_span(window, starts[columns.first], starts[min_int(end, across->cells)]);
        if (end > across->cells) add_span(window, starts[0], starts[end - across->cells]);
    }
    window->seam = grid->wraps && (rows.at_edge || columns.at_edge);
}

void grid_window(const Grid *grid, Vec2 first, Vec2 last, float reach, Window *window) {
    if (reach != grid->reach || !inner_window(grid, first, last, window))
        any_window(grid, first, last, reach, window);
}
