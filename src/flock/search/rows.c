#include "rows.h"

enum { SPANS_MAX = 1024 };

/* A reach is stretched by this share of itself and of the coordinates, to cover their rounding. */
#define ROUNDING 0x1p-20f

Box3 points_box(const Points *points, IndexRange span) {
    Box3 box = {points_at(points, span.begin), points_at(points, span.begin)};
    for (int i = span.begin + 1; i < span.end; i++) box = box3_with(box, points_at(points, i));
    return box;
}

/* Which of `count` equal parts an offset falls in, or the nearest. */
static int part_of(float offset, float scale, int count) {
    return (int)clamp_float(offset * scale, 0, (float)(count - 1));
}

static int row_of(const RowGrid *grid, float y, float z) {
    return part_of(y - grid->low_y, grid->scale, grid->across) * grid->up +
           part_of(z - grid->low_z, grid->scale, grid->up);
}

static int cell_of(const GridRow *row, float x) {
    return row->first + part_of(x - row->low, row->scale, row->count);
}

/* Laying out */

/* If there would be too many rows, those round the middle point are kept, and the outermost take in
 * all that lies beyond them. */
static int lay_out_axis(float low, float high, float middle, float side, int most, float *start) {
    const float half = side * (float)most / 2;
    *start = high - low > 2 * half ? max_float(low, middle - half) : low;
    return part_of(high - *start, 1 / side, most) + 1;
}

static void lay_out(RowGrid *grid, const Points *points, float side) {
    const bool any = points->count > 0;
    const Box3 box = any ? points_box(points, (IndexRange){0, points->count}) : (Box3){0};
    const Vec3 middle = any ? points_at(points, points->count / 2) : box.low;
    grid->scale = 1 / side;
    grid->across =
        lay_out_axis(box.low.y, box.high.y, middle.y, side, ROWS_ACROSS_MAX, &grid->low_y);
    grid->up = lay_out_axis(box.low.z, box.high.z, middle.z, side, ROWS_UP_MAX, &grid->low_z);
}

/* Leaves each point's row in `rows`. */
static void measure_rows(const RowGrid *grid, const Points *points, int32_t *rows) {
    GridRow *const end = grid->rows + grid->across * grid->up;
    for (GridRow *row = grid->rows; row < end; row++)
        *row = (GridRow){.low = INFINITY, .high = -INFINITY};
    for (int i = 0; i < points->count; i++) {
        rows[i] = row_of(grid, points->y[i], points->z[i]);
        GridRow *row = &grid->rows[rows[i]];
        row->count++;
        row->low = min_float(row->low, points->x[i]);
        row->high = max_float(row->high, points->x[i]);
    }
    int first = 0;
    for (GridRow *row = grid->rows; row < end; first += row++->count) {
        row->first = first;
        row->scale = row->high > row->low ? (float)row->count / (row->high - row->low) : 0;
    }
}

void rows_locate(RowGrid *grid, const Points *points, float side, int32_t *cells) {
    lay_out(grid, points, side);
    measure_rows(grid, points, cells);
    for (int i = 0; i < points->count; i++) cells[i] = cell_of(&grid->rows[cells[i]], points->x[i]);
}

/* Searching */

int rows_end_of(const RowGrid *grid, Vec3 point) {
    const GridRow *row = &grid->rows[row_of(grid, point.y, point.z)];
    return row->first + row->count;
}

/* With too many spans, rows that follow each other are joined, with all that lies between. */
static void add_span(Window *window, IndexRange span) {
    if (window->span_count == SPANS_MAX) {
        span.begin = window->spans[--window->span_count].begin;
        window->total -= window->spans[window->span_count].end - span.begin;
    }
    window_add(window, span.begin, span.end);
}

void rows_near(const RowGrid *grid, Box3 box, float reach, Window *window) {
    reach += ROUNDING * (reach + fabsf(box.low.x) + fabsf(box.low.y) + fabsf(box.low.z));
    const float left = box.low.x - reach, right = box.high.x + reach;
    const int first_y = part_of(box.low.y - reach - grid->low_y, grid->scale, grid->across);
    const int last_y = part_of(box.high.y + reach - grid->low_y, grid->scale, grid->across);
    const int first_z = part_of(box.low.z - reach - grid->low_z, grid->scale, grid->up);
    const int last_z = part_of(box.high.z + reach - grid->low_z, grid->scale, grid->up);
    window->span_count = window->total = 0;
    window->seam = false;
    for (int y = first_y; y <= last_y; y++)
        for (int z = first_z; z <= last_z; z++) {
            const GridRow *row = &grid->rows[y * grid->up + z];
            if (row->high < left || row->low > right) continue;
            add_span(window, (IndexRange){grid->starts[cell_of(row, left)],
                                          grid->starts[cell_of(row, right) + 1]});
        }
}
