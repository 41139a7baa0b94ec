#include "sorter.h"

#include <stdlib.h>

static bool resize(int32_t **array, size_t count) {
    int32_t *resized = realloc(*array, count * sizeof **array);
    if (resized) *array = resized;
    return resized != NULL;
}

bool sorter_reserve(Sorter *sorter, const Agents *agents, int before, int after) {
    RowGrid *rows = &sorter->rows;
    if (agents->has_height && !rows->rows) {
        rows->rows = malloc(sizeof *rows->rows * ROWS_ACROSS_MAX * ROWS_UP_MAX);
        if (!rows->rows) return false;
    }
    if (!resize(&sorter->grid.starts, grid_room(after))) return false;
    rows->starts = sorter->grid.starts;
    sorter->spare.has_height = agents->has_height;
    sorter->spare.attribute_count = agents->attribute_count;
    return agents_resize(&sorter->spare, before, after) &&
           resize(&sorter->cells, (size_t)after + 1);
}

void sorter_free(Sorter *sorter) {
    agents_free(&sorter->spare);
    free(sorter->cells);
    free(sorter->grid.starts);
    free(sorter->rows.rows);
}

void sorter_sort(Sorter *sorter, const Agents *agents, const Rules *rules, float reach, Pool *pool,
                 int threads) {
    const IndexRange all = {0, agents->count};
    if (agents->has_height) {
        const Points points = points_of(agents);
        rows_locate(&sorter->rows, &points, reach, sorter->cells);
    } else {
        grid_lay_out(&sorter->grid, rules, reach);
        grid_locate(&sorter->grid, agents, all, sorter->cells);
    }
    const int cell_count = agents->has_height ? agents->count : grid_cells(&sorter->grid);
    sorter->spare.count = agents->count;
    sort_agents((Sort){agents, sorter->cells, &(Piece){all, 0, cell_count - 1}, .piece_count = 1,
                       .cell_count = cell_count, .band_count = threads, .to = &sorter->spare,
                       .starts = sorter->grid.starts},
                pool, threads);
}

int sorter_row_end(const Sorter *sorter, const Agents *agents, int index) {
    return agents->has_height ? rows_end_of(&sorter->rows, agents_position3(agents, index))
                              : grid_row_at(&sorter->grid, agents->y[index]).end;
}

void sorter_find_near(const Sorter *sorter, const Agents *agents, IndexRange span, float reach,
                      Window *window) {
    const Points points = points_of(agents);
    if (agents->has_height)
        rows_near(&sorter->rows, points_box(&points, span), reach, window);
    else
        grid_window(&sorter->grid, agents, span, reach, window);
}
