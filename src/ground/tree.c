/* A tree of bounding boxes over the solids. Each branch parts its solids at the middle of their
 * spread, the longer way. Unlike a grid it needs no cell size, so it serves any scale of field,
 * and shapes that lie far off it. */
#include "tree.h"

enum {
    /* Below this depth solids are parted by count, which halves them and so bounds the tree. */
    UNEVEN_DEPTH_MAX = TREE_DEPTH_MAX - 32
};

static Vec2 solid_at(const Solid *solid, double share) {
    const Point point = point_add_scaled(solid->start, solid->along, solid->length * share);
    return vec2((float)point.x, (float)point.y);
}

static Bounds solid_bounds(const Solid *solid) {
    const double margin = solid->radius + 2 * solid->skin;
    return bounds_around(solid_at(solid, 0), solid_at(solid, 1), (float)margin);
}

static Bounds middle_bounds(const Solid *solid) {
    const Vec2 middle = solid_at(solid, 0.5);
    return bounds_around(middle, middle, 0);
}

static Bounds bounds_of_all(const Solid *solids, int count, Bounds (*bounds_of)(const Solid *)) {
    Bounds all = bounds_of(&solids[0]);
    for (int i = 1; i < count; i++) {
        const Bounds box = bounds_of(&solids[i]);
        all = (Bounds){fminf(all.left, box.left), fminf(all.top, box.top),
                       fmaxf(all.right, box.right), fmaxf(all.bottom, box.bottom)};
    }
    return all;
}

/* Moves the solids of the lower half of the spread to the front, and returns how many they are. */
static int part(Solid *solids, int count) {
    const Bounds spread = bounds_of_all(solids, count, middle_bounds);
    const bool wide = spread.right - spread.left > spread.bottom - spread.top;
    const float split = wide ? (spread.left + spread.right) / 2 : (spread.top + spread.bottom) / 2;
    int lower = 0;
    for (int i = 0; i < count; i++) {
        const Solid solid = solids[i];
        const Vec2 middle = solid_at(&solid, 0.5);
        if ((wide ? middle.x : middle.y) >= split) continue;
        solids[i] = solids[lower];
        solids[lower++] = solid;
    }
    return lower > 0 && lower < count ? lower : count / 2;
}

void ground_build_tree(Ground *ground) {
    if (ground->solid_count == 0) return;
    TreeNode *nodes = ground->nodes;
    nodes[0] = (TreeNode){.first = 0, .count = ground->solid_count};
    int made = 1, depth = 0, depth_ends = 1;
    for (int i = 0; i < made; i++) {
        if (i == depth_ends) {
            depth++;
            depth_ends = made;
        }
        const int first = nodes[i].first, count = nodes[i].count;
        Solid *solids = &ground->solids[first];
        nodes[i].box = bounds_of_all(solids, count, solid_bounds);
        if (count == 1) continue;
        const int lower = depth < UNEVEN_DEPTH_MAX ? part(solids, count) : count / 2;
        nodes[i].first = made;
        nodes[i].count = 0;
        nodes[made++] = (TreeNode){.first = first, .count = lower};
        nodes[made++] = (TreeNode){.first = first + lower, .count = count - lower};
    }
}

bool ground_in_solid(const Ground *ground, Vec2 point, float depth) {
    if (depth >= ground->thickest) return false;
    TreeWalk walk;
    walk_begin(&walk, ground, bounds_around(point, point, -depth));
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        const double within = solid->radius - depth;
        if (within > 0 && point_dot(offset, offset) < within * within) return true;
    }
    return false;
}

bool ground_nearest(const Ground *ground, Vec2 point, float reach, Contact *contact) {
    if (reach < ground_clearance(ground, point)) return false;
    const Solid *nearest = NULL;
    double least = reach;
    TreeWalk walk;
    walk_begin(&walk, ground, bounds_around(point, point, reach));
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        const double distance = sqrt(point_dot(offset, offset)) - solid->radius;
        if (distance > least) continue;
        nearest = solid;
        least = distance;
        walk.box = bounds_around(point, point, distance > 0 ? (float)distance : 0);
    }
    if (nearest) *contact = (Contact){(float)least, solid_normal(nearest, point_of(point))};
    return nearest != NULL;
}
