/* Which part of the continuous field falls in which cells. */
#ifndef DROVER_UI_VIEW_H
#define DROVER_UI_VIEW_H

#include "drover/canvas/plot.h"
#include "drover/flock/flock.h"

typedef struct {
    Vec2 center; /* the point of the field in the middle of the picture */
    float zoom;  /* 1 shows the whole field */
    bool panned; /* the user has placed it, so it does not follow the flock */

    /* The rest are set by view_fit. */
    Vec2 size; /* of the field */
    Edges edges;
    Box frame;   /* the cells given to the view */
    Box box;     /* those of them that the field covers */
    Vec2 middle; /* where the centre appears */
    Vec2 scale;  /* cells to a field unit */
} View;

void view_reset(View *view, const Rules *rules);
void view_fit(View *view, const Rules *rules, Box frame);

static inline float view_wrap(float offset, float size) {
    return offset >= size / 2 ? offset - size : offset < -size / 2 ? offset + size : offset;
}

static inline Vec2 view_stretch(const View *view, Vec2 offset) {
    return vec2(offset.x * view->scale.x, offset.y * view->scale.y);
}

/* From the field to cells. A wrapping field is seen without a seam. */
static inline Vec2 view_project(const View *view, Vec2 point) {
    Vec2 offset = vec2_sub(point, view->center);
    if (view->edges == EDGES_WRAP)
        offset = vec2(view_wrap(offset.x, view->size.x), view_wrap(offset.y, view->size.y));
    return vec2_add(view->middle, view_stretch(view, offset));
}

/* The point of the field in the middle of a cell, or the nearest to it. */
Vec2 view_point_at(const View *view, Spot spot);

/* The way that something moving so on the field appears to move. */
Vec2 view_bearing(const View *view, Vec2 velocity);

/* Half the width and height of what is seen, in field units. */
Vec2 view_reach(const View *view);

void view_zoom(View *view, float factor, Vec2 fixed_point);
void view_pan(View *view, Vec2 direction);

/* Moves the centre that share of the way to a point. */
void view_approach(View *view, Vec2 point, float share);

/* Moves no more than it takes to bring a point well inside the picture. */
void view_keep_in_sight(View *view, Vec2 point);

/* Eases after the agents in sight, or after the nearest if none is. */
void view_follow(View *view, const Agents *agents, float seconds);

#endif
