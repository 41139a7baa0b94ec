/* What a scene draws on its field, as written. Lengths are in field units. */
#ifndef DROVER_GROUND_SHAPES_H
#define DROVER_GROUND_SHAPES_H

#include "drover/base/common.h"
#include "drover/base/vec2.h"

typedef struct {
    Vec2 center;
    float radius;
} Post;

typedef struct {
    Vec2 from, to;
} Wall;

typedef enum { EDGES_FENCE, EDGES_WRAP, EDGES_OPEN } Edges;
typedef enum { SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT } Side;

typedef struct {
    float left, top, width, height;
    Side gate_side; /* the gate is in the middle of this side */
    float gate_width;
} Pen;

/* The scene owns the arrays. */
typedef struct {
    Post *posts;
    Wall *walls;
    Vec2 *waypoints;
    int post_count, wall_count, waypoint_count;
    bool has_pen, has_dog;
    Pen pen;
    Vec2 dog;       /* where it starts */
    bool gate_shut; /* by a wall, as it is for the dog; never in a scene */
} Shapes;

#endif
