#include "grid.h"

#include "lanes.h"

enum {
    CELLS_PER_HEIGHT = 4,
    COLUMNS_MAX = 16384, /* beyond this, a float would place an agent too roughly for the slack */
    SPARE_CELLS_MAX = 600000,
    FEW_CELLS = 8
};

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
    return (Axis){cells, cells * folds / length, wraps || folds > 1, folds > 1};
}

void grid_lay_out(Grid *grid, const Rules *rules, float reach) {
    const double high = reach * SLACK * SLACK, wide = high / CELLS_PER_HEIGHT;
    const int budget = cell_budget(rules->count);
    const int square = min_int((int)sqrt(budget / (double)CELLS_PER_HEIGHT), GRID_ROWS_MAX);
    grid->reach = reach;
    grid->wraps = rules->edges == EDGES_WRAP;
    if (rules->edges == EDGES_OPEN) {
        grid->down = (Axis){square, 1 / high, true, true};
        grid->across = (Axis){square * CELLS_PER_HEIGHT, 1 / wide, true, true};
        return;
    }
    const double spare_rows = budget / cells_to_span(rules->width, wide);
    const int most_rows = (int)clamp_double(spare_rows, square, GRID_ROWS_MAX);
    grid->down = closed_axis(rules->height, high, most_rows, grid->wraps);
    const int most_columns = min_int(budget / grid->down.cells, COLUMNS_MAX);
    grid->across = closed_axis(rules->width, wide, most_columns, grid->wraps);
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

/* False, with nothing written, unless all four lie on the grid without folding. */
static inline bool locate_lanes(const Axis *across, const Axis *down, Vecs at, int32_t *cells) {
    const Floats column = at.x * (float)across->scale, row = at.y * (float)down->scale;
    if (!mask_all((column >= 0) & (column < (float)across->cells) & (row >= 0) &
                  (row < (float)down->cells)))
        return false;
    const Ints found = ints_of(row) * across->cells + ints_of(column);
    memcpy(cells, &found, sizeof found);
    return true;
}

Piece grid_locate(const Grid *grid, const Agents *agents, IndexRange span, int32_t *cells) {
    const Axis across = grid->across, down = grid->down;
    const float *x = agents->x, *y = agents->y;
    for (int first = span.begin; first < span.end; first += LANES) {
        const int end = min_int(first + LANES, span.end);
        if (end - first == LANES &&
            locate_lanes(&across, &down, vecs_load(x + first, y + first), cells + first))
            continue;
        for (int i = first; i < end; i++)
            cells[i] = axis_cell(&down, y[i]) * across.cells + axis_cell(&across, x[i]);
    }
    Piece piece = {span, INT32_MAX, -1};
    for (int i = span.begin; i < span.end; i++) {
        piece.least = min_int(piece.least, cells[i]);
        piece.greatest = max_int(piece.greatest, cells[i]);
    }
    return piece;
}

/* Agents move little in a step, so most pieces lie wholly outside a band, and are passed over. */
static bool touches(const Piece *piece, int begin, int end) {
    return piece->greatest >= begin && piece->least < end;
}

/* Adds each agent of the band to its cell's tally, and returns how many come before the band. */
static int tally_band(const Sort *sort, int begin, int end, int32_t *tallies) {
    int before = 0;
    for (int p = 0; p < sort->piece_count; p++) {
        const Piece piece = sort->pieces[p];
        if (piece.greatest < begin) before += piece.span.end - piece.span.begin;
        if (!touches(&piece, begin, end)) continue;
        for (int i = piece.span.begin; i < piece.span.end; i++) {
            const int cell = sort->cells[i];
            if (cell < begin)
                before++;
            else if (cell < end)
                tallies[cell]++;
        }
    }
    return before;
}

/* The first half of a counting sort: returns each cell's next free place. That is kept in the start
 * of the cell after it, which is just what that must hold once the cell is full. */
static int32_t *open_cells(const Sort *sort, int begin, int end) {
    int32_t *next = sort->grid->starts + 1;
    if (begin == 0) sort->grid->starts[0] = 0;
    memset(next + begin, 0, (size_t)(end - begin) * sizeof *next);
    int place = tally_band(sort, begin, end, next);
    for (int cell = begin; cell < end; cell++) {
        const int tally = next[cell];
        next[cell] = place;
        place += tally;
    }
    return next;
}

void grid_sort_band(const Sort *sort, int begin, int end) {
    int32_t *next = open_cells(sort, begin, end);
    const Agents from = *sort->from, to = *sort->to;
    for (int p = 0; p < sort->piece_count; p++) {
        const Piece piece = sort->pieces[p];
        if (!touches(&piece, begin, end)) continue;
        for (int i = piece.span.begin; i < piece.span.end; i++) {
            const int cell = sort->cells[i];
            if (cell >= begin && cell < end) agents_copy(&to, next[cell]++, &from, i);
        }
    }
}

void grid_sort(const Grid *grid, const Agents *from, int32_t *cells, Agents *to) {
    const Piece all = grid_locate(grid, from, (IndexRange){0, from->count}, cells);
    grid_sort_band(&(Sort){grid, from, cells, &all, 1, to}, 0, grid_cells(grid));
}

void grid_order(const Grid *grid, const Agents *agents, int32_t *cells, int32_t *order) {
    const Piece all = grid_locate(grid, agents, (IndexRange){0, agents->count}, cells);
    int32_t *next = open_cells(&(Sort){grid, agents, cells, &all, 1, NULL}, 0, grid_cells(grid));
    for (int i = 0; i < agents->count; i++) order[next[cells[i]]++] = i;
}

/* Some cells of an axis. Those past its end carry on from its start. */
typedef struct {
    int first, count;
    bool at_edge; /* it met an end of the axis */
} CellRange;

static inline CellRange axis_range(const Axis *axis, int low, int high, float reach) {
    const int margin = (int)clamp_double(reach * axis->scale * SLACK, 0, axis->cells) + 1;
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

void grid_window(const Grid *grid, Vec2 first, Vec2 last, float reach, Window *window) {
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
    window->whole = window->total == grid->starts[grid_cells(grid)];
}
