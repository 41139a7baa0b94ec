#include "grid.h"

#include "flock/lanes.h"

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

static GridAxis closed_axis(double length, double cell, int most, bool wraps) {
    const double wanted = cells_to_span(length, cell);
    const double folds = ceil(wanted / most);
    const int cells = (int)(wanted / folds);
    return (GridAxis){cells, cells * folds / length, wraps || folds > 1, folds > 1, 0};
}

static void choose_axes(Grid *grid, const Rules *rules, float reach) {
    const double high = reach * SLACK * SLACK, wide = high / CELLS_PER_HEIGHT;
    const int budget = cell_budget(rules->count);
    const int square = min_int((int)sqrt(budget / (double)CELLS_PER_HEIGHT), GRID_ROWS_MAX);
    if (rules->edges == EDGES_OPEN) {
        grid->down = (GridAxis){square, 1 / high, true, true, 0};
        grid->across = (GridAxis){square * CELLS_PER_HEIGHT, 1 / wide, true, true, 0};
        return;
    }
    const double spare_rows = budget / cells_to_span(rules->width, wide);
    const int most_rows = (int)clamp_double(spare_rows, square, GRID_ROWS_MAX);
    grid->down = closed_axis(rules->height, high, most_rows, grid->wraps);
    const int most_columns = min_int(budget / grid->down.cells, COLUMNS_MAX);
    grid->across = closed_axis(rules->width, wide, most_columns, grid->wraps);
}

static inline int margin_for(const GridAxis *axis, float reach) {
    return (int)clamp_double(reach * axis->scale * SLACK, 0, axis->cells) + 1;
}

void grid_lay_out(Grid *grid, const Rules *rules, float reach) {
    grid->reach = reach;
    grid->wraps = rules->edges == EDGES_WRAP;
    choose_axes(grid, rules, reach);
    grid->across.margin = margin_for(&grid->across, reach);
    grid->down.margin = margin_for(&grid->down, reach);
}

static int folded_cell(const GridAxis *axis, float at) {
    const int64_t cell = (int64_t)floor(clamp_double(at * axis->scale, -0x1p62, 0x1p62));
    if (!axis->folded) return cell <= 0 ? 0 : axis->cells - 1;
    const int rest = (int)(cell % axis->cells);
    return rest < 0 ? rest + axis->cells : rest;
}

static inline int axis_cell(const GridAxis *axis, float at) {
    const float cell = at * (float)axis->scale;
    return cell >= 0 && cell < (float)axis->cells ? (int)cell : folded_cell(axis, at);
}

IndexRange grid_row_at(const Grid *grid, float y) {
    const int32_t *starts = grid->starts + axis_cell(&grid->down, y) * grid->across.cells;
    return (IndexRange){starts[0], starts[grid->across.cells]};
}

/* Cells are numbered in floats, which hold them exactly, since SSE2 has no product or least of
 * ints. */
Piece grid_locate(const Grid *grid, const Agents *agents, IndexRange span, int32_t *cells) {
    const GridAxis across = grid->across, down = grid->down;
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

/* Some cells of an axis. Those past its end carry on from its start. */
typedef struct {
    int first, count;
    bool at_edge; /* it met an end of the axis */
} CellRange;

static inline CellRange axis_range(const GridAxis *axis, int low, int high, float reach) {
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

/* The common case, made short: three rows, with no edge or fold in reach. False if it is not. */
static inline bool inner_window(const Grid *grid, Vec2 first, Vec2 last, Window *window) {
    const GridAxis *across = &grid->across, *down = &grid->down;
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
    const GridAxis *across = &grid->across, *down = &grid->down;
    const int own_row = axis_cell(down, first.y);
    const CellRange rows = axis_range(down, own_row, own_row, reach);
    const CellRange columns =
        axis_range(across, axis_cell(across, first.x), axis_cell(across, last.x), reach);
    const int end = columns.first + columns.count;
    window->span_count = window->total = 0;
    for (int i = 0, row = rows.first; i < rows.count; i++, row++) {
        if (row == down->cells) row = 0;
        const int32_t *starts = grid->starts + row * across->cells;
        window_add(window, starts[columns.first], starts[min_int(end, across->cells)]);
        if (end > across->cells) window_add(window, starts[0], starts[end - across->cells]);
    }
    window->seam = grid->wraps && (rows.at_edge || columns.at_edge);
}

void grid_window(const Grid *grid, const Agents *agents, IndexRange span, float reach,
                 Window *window) {
    const Vec2 first = agents_position(agents, span.begin),
               last = agents_position(agents, span.end - 1);
    if (reach != grid->reach || !inner_window(grid, first, last, window))
        any_window(grid, first, last, reach, window);
}
