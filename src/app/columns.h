/* The measures that end a row of the flock table, and the columns that sum up runs of them. Users
 * script against both, so new ones go on the right. */
#ifndef DROVER_APP_COLUMNS_H
#define DROVER_APP_COLUMNS_H

#include "drover/flock/flock.h"

#define MEASURE_NAMES "polarization,rotation,speed,neighbors,nearest,groups,largest"

enum { CHEAP_MEASURES = 3, MEASURES = 7 };

/* After these three, each measure has a column for its mean and one for its standard error. */
enum { SUMMARY_RUNS, SUMMARY_WON, SUMMARY_STEPS, SUMMARY_FIRST_MEASURE };
enum { SUMMARY_COLUMNS = SUMMARY_FIRST_MEASURE + 2 * MEASURES };

/* Takes the first `count` measures, and perhaps more. Those after the cheap ones cost a few steps'
 * time. */
bool columns_measure(const Flock *flock, int count, double measures[MEASURES], Error *error);

typedef struct {
    char text[32];
} ColumnName;

ColumnName summary_column_name(int column);
bool summary_find_column(const char *name, int *column, Error *error);

/* How many measures must be taken to fill that column. */
int summary_measures_for(int column);

/* The column of its standard error, or -1. */
int summary_error_column(int column);

#endif
