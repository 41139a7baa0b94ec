#include "columns.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/flock/measures.h"

bool columns_measure(const Flock *flock, bool with_grouping, double measures[MEASURES],
                     Error *error) {
    const Order order = measure_order(flock);
    Grouping grouping = {0};
    if (with_grouping && !measure_grouping(flock, &grouping, error)) return false;
    const Agents *agents = flock_agents(flock);
    double vx = 0, vy = 0;
    for (int i = 0; i < agents->count; i++) {
        vx += agents->vx[i];
        vy += agents->vy[i];
    }
    const int count = max_int(agents->count, 1);
    const double row[MEASURES] = {order.polarization, order.rotation,   order.speed,
                                  grouping.neighbors, grouping.nearest, grouping.groups,
                                  grouping.largest,   vx / count,       vy / count};
    memcpy(measures, row, sizeof row);
    return true;
}

int *columns_places_by_id(const Agents *agents, Error *error) {
    int *place_of = error_allocate(error, ((size_t)agents->count + 1) * sizeof(int), "the agents");
    for (int i = 0; place_of && i < agents->count; i++) place_of[agents->id[i]] = i;
    return place_of;
}

static int measures_up_to(int column) {
    return column < SUMMARY_FIRST_MEASURE ? 0 : (column - SUMMARY_FIRST_MEASURE) / 2 + 1;
}

bool summary_needs_grouping(int column) {
    const int measure = measures_up_to(column) - 1;
    return measure >= FIRST_GROUPING && measure < FIRST_GROUPING + GROUPINGS;
}

static bool is_error_column(int column) {
    return column >= SUMMARY_FIRST_MEASURE && (column - SUMMARY_FIRST_MEASURE) % 2 == 1;
}

int summary_error_column(int column) {
    return column < SUMMARY_FIRST_MEASURE || is_error_column(column) ? -1 : column + 1;
}

ColumnName summary_column_name(int column) {
    const char *at = "runs,won,steps," MEASURE_NAMES;
    const int before = min_int(column, SUMMARY_FIRST_MEASURE - 1) + measures_up_to(column);
    for (int i = 0; i < before; i++) at = strchr(at, ',') + 1;
    ColumnName name;
    snprintf(name.text, sizeof name.text, "%.*s%s", (int)strcspn(at, ","), at,
             is_error_column(column) ? "_se" : "");
    return name;
}

bool summary_find_column(const char *name, int *column, Error *error) {
    ColumnName names[SUMMARY_COLUMNS];
    Suggestion suggestion = {.typed = name};
    for (*column = 0; *column < SUMMARY_COLUMNS; ++*column) {
        names[*column] = summary_column_name(*column);
        if (strcasecmp(name, names[*column].text) == 0) return true;
        suggestion_offer(&suggestion, names[*column].text);
    }
    error_input(error, "the summary has no column '%.40s' to plot", name);
    return error_suggest(error, suggestion.best, "try won, steps or one of " MEASURE_NAMES);
}
