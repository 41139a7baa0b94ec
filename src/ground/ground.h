/* The inside of a Ground: its solids, and the tree of boxes that finds them. */
#ifndef GROUND_GROUND_H
#define GROUND_GROUND_H

#include "drover/ground/ground.h"

/* The geometry is done in doubles, so that the only rounding that matters is the last, to float. */
typedef struct {
    double x, y;
} Point;

/* Every solid is a capsule: all within `radius` of a segment. A post's segment has no length. */
typedef struct {
    Point start, along; /* `along` is a unit vector */
    double length, radius;
    double skin; /* moves stop this far short, which is many times a float's rounding here */
} Solid;

typedef struct {
    float left, top, right, bottom;
} GroundBox;

/* A branch is followed by all of its first child's nodes, and then all of its second's. */
typedef struct {
    GroundBox box;
    int size;  /* how many nodes it is, with all below it; 1 for a leaf */
    int solid; /* a leaf's */
} TreeNode;

enum { TILES = 32 };
enum { HALVINGS = 8, PATCHES = ((4 << 2 * HALVINGS) - 1) / 3 };

struct Ground {
    Vec2 size;
    Solid *solids; /* these two follow it, in the same block of memory */
    TreeNode *nodes;
    int solid_count, node_count;
    bool has_pen, has_free_point;
    Pen pen;
    uint8_t marks[PATCHES]; /* see free.c */

    /* Most queries are made in the open, and this answers them without the tree: the field is cut
     * into tiles, and no solid comes nearer to a tile than its clearance. */
    Vec2 tiles_a_unit;
    float clearance[TILES][TILES];
};

/* A visit to the solids near a box, which may shrink on the way. */
typedef struct {
    const Ground *ground;
    GroundBox box;
    int next; /* a node; 0 at first */
} TreeWalk;

bool ground_in_solid(const Ground *ground, Vec2 point);

void free_mark_solids(Ground *ground); /* sets `marks` and `has_free_point` */

/* The nearest middle of a patch that is in neither a marked solid nor the pen, if there is one. */
bool free_nearest_patch(const Ground *ground, Vec2 point, Vec2 *middle);

/* Short of the far edges, as a point on a wrapping field always is. */
static inline bool ground_spans(const Ground *ground, Vec2 point) {
    return point.x >= 0 && point.x < ground->size.x && point.y >= 0 && point.y < ground->size.y;
}

static inline Point point_of(Vec2 v) {
    return (Point){v.x, v.y};
}

static inline Vec2 point_rounded(Point point) {
    return vec2((float)point.x, (float)point.y);
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double point_cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static inline Point point_add_scaled(Point a, Point b, double factor) {
    return (Point){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

/* From the nearest point of the solid's segment to `point`. */
static inline Point solid_offset(const Solid *solid, Point point) {
    const Point offset = point_sub(point, solid->start);
    const double along = clamp_double(point_dot(offset, solid->along), 0, solid->length);
    return point_add_scaled(offset, solid->along, -along);
}

static inline Vec2 solid_normal(const Solid *solid, Point point) {
    const Point offset = solid_offset(solid, point);
    const double length = sqrt(point_dot(offset, offset));
    if (length > 0) return vec2((float)(offset.x / length), (float)(offset.y / length));
    return vec2((float)-solid->along.y, (float)solid->along.x);
}

static inline GroundBox box_around(Vec2 a, Vec2 b, float margin) {
    return (GroundBox){min_float(a.x, b.x) - margin, min_float(a.y, b.y) - margin,
                       max_float(a.x, b.x) + margin, max_float(a.y, b.y) + margin};
}

static inline bool box_meet(GroundBox a, GroundBox b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* NULL after the last. */
static inline const Solid *walk_next(TreeWalk *walk) {
    while (walk->next < walk->ground->node_count) {
        const TreeNode *node = &walk->ground->nodes[walk->next];
        const bool meets = box_meet(node->box, walk->box);
        walk->next += meets ? 1 : node->size;
        if (meets && node->size == 1) return &walk->ground->solids[node->solid];
    }
    return NULL;
}

#endif
