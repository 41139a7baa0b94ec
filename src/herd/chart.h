/* A lattice of points over the field, each linked to those of its eight neighbours that can be
 * reached in a straight line. Ways round walls are found on it. */
#ifndef HERD_CHART_H
#define HERD_CHART_H

#include "drover/ground/ground.h"

typedef struct {
    float cost;
    int node;
} Frontier;

/* Node `row * columns + column` stands at origin + (column, row) * pitch. */
typedef struct {
    const Ground *ground;
    Vec2 size; /* of the field */
    int columns, rows, count;
    bool surveyed;
    Edges edges; /* that it was surveyed for */
    Vec2 origin, pitch;
    uint8_t *links; /* a bit for each way out */

    /* What the last flood found. */
    float *cost;   /* of the cheapest way to the source; INFINITY if there is none */
    int *previous; /* the next node on that way; -1 at the source */
    Frontier *heap;
} Chart;

/* `pitch` is a wish: a chart has neither very few nodes nor very many. */
bool chart_init(Chart *chart, const Ground *ground, Vec2 size, float pitch);
void chart_free(Chart *chart);

/* Finds the links, unless it has for these edges; true if it did. An open field's chart reaches a
 * little beyond it. None links across a wrapping edge. */
bool chart_survey(Chart *chart, Edges edges);

bool chart_is_clear(const Chart *chart, Vec2 from, Vec2 to); /* nothing solid lies between */
int chart_nearest(const Chart *chart, Vec2 point);

/* A nearby node with nothing between it and `point`, or failing that the nearest. */
int chart_in_sight(const Chart *chart, Vec2 point);

/* A link costs its length, times the toll of the node that it enters if `tolls` is not NULL. */
void chart_flood(Chart *chart, int source, const float *tolls);

static inline Vec2 chart_crossing(const Chart *chart, int column, int row) {
    return vec2(chart->origin.x + (float)column * chart->pitch.x,
                chart->origin.y + (float)row * chart->pitch.y);
}

static inline Vec2 chart_point(const Chart *chart, int node) {
    return chart_crossing(chart, node % chart->columns, node / chart->columns);
}

#endif
