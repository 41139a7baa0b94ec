/* Making a Ground. */
#include <stdlib.h>

#include "ground.h"

/* A tree of bounding boxes over the solids. Each branch parts its solids at the middle of their
 * spread, the longer way. Unlike a grid it needs no cell size, so it serves any scale of field,
 * and shapes that lie far off it. */

/* Below this depth solids are parted by count, which halves them and so bounds the tree. */
enum { UNEVEN_DEPTH_MAX = 32 };

static Vec2 solid_at(const Solid *solid, double share) {
    return point_rounded(point_add_scaled(solid->start, solid->along, solid->length * share));
}

static GroundBox solid_box(const Solid *solid) {
    const double margin = solid->radius + 2 * solid->skin;
    return box_around(solid_at(solid, 0), solid_at(solid, 1), (float)margin);
}

static GroundBox middle_box(const Solid *solid) {
    const Vec2 middle = solid_at(solid, 0.5);
    return box_around(middle, middle, 0);
}

static GroundBox box_of_all(const Solid *solids, int count, GroundBox (*box_of)(const Solid *)) {
    GroundBox all = box_of(&solids[0]);
    for (int i = 1; i < count; i++) {
        const GroundBox box = box_of(&solids[i]);
        all = (GroundBox){fminf(all.left, box.left), fminf(all.top, box.top),
                          fmaxf(all.right, box.right), fmaxf(all.bottom, box.bottom)};
    }
    return all;
}

/* Moves the solids of the lower half of the spread to the front, and returns how many they are. */
static int part(Solid *solids, int count) {
    const GroundBox spread = box_of_all(solids, count, middle_box);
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

/* Adds the nodes of some solids, and reorders those. There must be room for twice as many nodes. */
// NOLINTNEXTLINE(misc-no-recursion): its depth is bounded as above
static void add_subtree(Ground *ground, int first, int count, int depth) {
    Solid *solids = &ground->solids[first];
    ground->nodes[ground->node_count++] =
        (TreeNode){box_of_all(solids, count, solid_box), 2 * count - 1, first};
    if (count == 1) return;
    const int lower = depth < UNEVEN_DEPTH_MAX ? part(solids, count) : count / 2;
    add_subtree(ground, first, lower, depth + 1);
    add_subtree(ground, first + lower, count - lower, depth + 1);
}

/* The solids, and the rest */

/* Half a wall's thickness, as a share of the field's shorter side. */
#define WALL_RADIUS 0.001
/* A skin, as a share of the solid's largest coordinate: at least four steps of a float. */
#define SKIN 0x1p-21
/* From a tile's middle to its corner, as a share of its diagonal, and a little for rounding. */
#define TILE_REACH 0.51f

static void add_solid(Ground *ground, Vec2 from, Vec2 to, double radius) {
    const Point span = point_sub(point_of(to), point_of(from));
    const double length = sqrt(point_dot(span, span));
    const float farthest =
        fmaxf(fmaxf(fabsf(from.x), fabsf(from.y)), fmaxf(fabsf(to.x), fabsf(to.y)));
    const double skin = (farthest + radius) * SKIN;
    ground->solids[ground->solid_count++] = (Solid){
        .start = point_of(from),
        .along = length > 0 ? (Point){span.x / length, span.y / length} : (Point){1, 0},
        .length = length,
        .radius = fmax(radius, skin),
        .skin = skin,
    };
}

static void add_walls(Ground *ground, const Wall *walls, int count) {
    const double radius = WALL_RADIUS * fminf(ground->size.x, ground->size.y);
    for (int i = 0; i < count; i++) add_solid(ground, walls[i].from, walls[i].to, radius);
}

static void add_shapes(Ground *ground, const Shapes *shapes) {
    for (int i = 0; i < shapes->post_count; i++) {
        const Post *post = &shapes->posts[i];
        add_solid(ground, post->center, post->center, post->radius);
    }
    add_walls(ground, shapes->walls, shapes->wall_count);
    if (!shapes->has_pen) return;
    Wall walls[PEN_WALLS];
    pen_walls(&shapes->pen, walls);
    if (shapes->gate_shut) add_walls(ground, &(Wall){walls[3].to, walls[4].from}, 1);
    add_walls(ground, walls, PEN_WALLS);
}

static void measure_clearances(Ground *ground) {
    const Vec2 tile = vec2_scale(ground->size, 1.0f / TILES);
    const float reach = fmaxf(ground->size.x, ground->size.y) / 4;
    ground->tiles_a_unit = vec2(1 / tile.x, 1 / tile.y);
    for (int row = 0; row < TILES; row++) {
        for (int column = 0; column < TILES; column++) {
            const Vec2 middle = vec2(((float)column + 0.5f) * tile.x, ((float)row + 0.5f) * tile.y);
            const bool inside = ground_in_solid(ground, middle); /* much quicker, among many */
            Contact contact = {.distance = inside ? 0 : reach};
            if (!inside) ground_nearest(ground, middle, reach, &contact);
            ground->clearance[row][column] = contact.distance - TILE_REACH * vec2_length(tile);
        }
    }
}

Ground *ground_create(const Shapes *shapes, Vec2 size, Error *error) {
    const size_t most = (size_t)shapes->post_count + (size_t)shapes->wall_count + PEN_WALLS + 1;
    Ground *ground = error_allocate(
        error, sizeof *ground + most * (sizeof(Solid) + 2 * sizeof(TreeNode)), "walls and posts");
    if (!ground) return NULL;
    ground->size = size;
    ground->solids = (void *)(ground + 1);
    ground->nodes = (void *)(ground->solids + most);
    ground->has_pen = shapes->has_pen;
    ground->pen = shapes->pen;
    add_shapes(ground, shapes);
    if (ground->solid_count > 0) add_subtree(ground, 0, ground->solid_count, 0);
    measure_clearances(ground);
    free_mark_solids(ground);
    return ground;
}

void ground_destroy(Ground *ground) {
    free(ground);
}
