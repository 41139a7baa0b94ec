/* A column of the summary, drawn against the first name of a sweep. Each setting of the other names
 * is a curve, marked by a letter. */
#ifndef DROVER_APP_CHART_H
#define DROVER_APP_CHART_H

#include "drover/canvas/canvas.h"
#include "sweep.h"

enum { CHART_CURVES_MAX = 26 };

typedef struct {
    double value, error;
} ChartPoint;

typedef struct {
    const Sweep *sweep;
    const char *title;
    const ChartPoint *points; /* one for each of the sweep's */
    bool braille;
} Chart;

int chart_curves(const Sweep *sweep);

/* Gives the canvas its size, which fits 80 columns. */
bool chart_draw(const Chart *chart, Canvas *canvas, Error *error);

#endif
