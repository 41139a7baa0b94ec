/* A tree of bounding boxes over the solids. Each branch parts its solids at the middle of their
 * spread, the longer way. Unlike a grid it needs no cell size, so it serves any scale of field,
 * and shapes that lie far off it. */
#include "ground_tree.h"

enum {
    /* Below this depth solids are parted by count, which halves them and so bounds the tree. */
    UNEVEN_DEPTH_MAX = TREE_DEPTH_MAX - 32
};

static Vec2 solid_at(const Solid *solid, double share) {
    const Point point = point_add_scaled(solid->start, solid->along, solid->length * share);
    return vec2((float)point.x, (float)point.y);
}

static Box solid_box(const Solid *solid) {
    const double margin = solid->radius + 2 * solid->skin;
    return box_around(solid_at(solid, 0), solid_at(solid, 1), (float)margin);
}

static Box middle_box(const Solid *solid) {
    const Vec2 middle = solid_at(solid, 0.5);
    return box_around(middle, middle, 0);
}

static Box box_of_all(const Solid *solids, int count, Box (*box_of)(const Solid *)) {
    Box all = box_of(&solids[0]);
    for (int i = 1; i < count; i++) {
        const Box box = box_of(&solids[i]);
        all = (Box){fminf(all.left, box.left), fminf(all.top, box.top), fmaxf(all.right, box.right),
                    fmaxf(all.bottom, box.bottom)};
    }
    return all;
}

/* Moves the solids of the lower half of the spread to the front, and returns how many they are. */
static int part(Solid *solids, int count) {
    const Box spread = box_of_all(solids, count, middle_box);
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
    Node *nodes = ground->nodes;
    nodes[0] = (Node){.first = 0, .count = ground->solid_count};
    int made = 1, depth = 0, depth_ends = 1;
    for (int i = 0; i < made; i++) {
        if (i == depth_ends) {
            depth++;
            depth_ends = made;
        }
        const int first = nodes[i].first, count = nodes[i].count;
        Solid *solids = &ground->solids[first];
        nodes[i].box = box_of_all(solids, count, solid_box);
        if (count == 1) continue;
        const int lower = depth < UNEVEN_DEPTH_MAX ? part(solids, count) : count / 2;
        nodes[i].first = made;
        nodes[i].count = 0;
        nodes[made++] = (Node){.first = first, .count = lower};
        nodes[made++] = (Node){.first = first + lower, .count = count - lower};
    }
}
