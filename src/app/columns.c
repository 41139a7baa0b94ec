#include "columns.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/flock/measures.h"

bool columns_measure(const Flock *flock, int count, double measures[MEASURES], Error *error) {
    const Order order = measure_order(flock);
    Grouping grouping = {0};
    if (count > CHEAP_MEASURES && !measure_grouping(flock, &grouping, error)) return false;
    const double row[MEASURES] = {order.polarization, order.rotation,   order.speed,
                                  grouping.neighbors, grouping.nearest, grouping.groups,
                                  grouping.largest};
    memcpy(measures, row, sizeof row);
    return true;
}

int summary_measures_for(int column) {
    return column < SUMMARY_FIRST_MEASURE ? 0 : (column - SUMMARY_FIRST_MEASURE) / 2 + 1;
}

static bool is_error_column(int column) {
    return column >= SUMMARY_FIRST_MEASURE && (column - SUMMARY_FIRST_MEASURE) % 2 == 1;
}

int summary_error_column(int column) {
    return column < SUMMARY_FIRST_MEASURE || is_error_column(column) ? -1 : column + 1;
}

ColumnName summary_column_name(int column) {
    const char *at = "runs,won,steps," MEASURE_NAMES;
    const int before = min_int(column, SUMMARY_FIRST_MEASURE - 1) + summary_measures_for(column);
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
