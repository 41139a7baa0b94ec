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
