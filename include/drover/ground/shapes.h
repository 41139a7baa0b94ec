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

typedef enum {
    SHAPE_PEN,
    SHAPE_DOG,
    SHAPE_POST,
    SHAPE_WALL,
    SHAPE_WAYPOINT,
    SHAPE_KINDS
} ShapeKind;

/* A field has at most one of those. */
static inline bool shape_is_single(ShapeKind kind) {
    return kind == SHAPE_PEN || kind == SHAPE_DOG;
}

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

enum { PEN_WALLS = 5 };

/* Three whole sides, and the two pieces beside the gate. */
void pen_walls(const Pen *pen, Wall walls[PEN_WALLS]);
bool pen_contains(const Pen *pen, Vec2 point);
Vec2 pen_gate(const Pen *pen);       /* the middle of the opening */
float pen_gate_wall(const Pen *pen); /* the length of the side that it is in */
Vec2 pen_outward(const Pen *pen);    /* the unit direction out through it */

/* The unit direction in which to go from outside, were nothing but the pen in the way. */
Vec2 pen_way_in(const Pen *pen, Vec2 point);

#endif
