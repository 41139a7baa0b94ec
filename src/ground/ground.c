/* Making a Ground, and the questions about one place. move.c has those about a move. */
#include "ground.h"

#include <limits.h>
#include <stdlib.h>

/* A tree of bounding boxes over the solids. Each branch parts its solids at the middle of their
 * spread, the longer way. Unlike a grid it needs no cell size, so it serves any scale of field,
 * and shapes that lie far off it. */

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

/* Reorders the solids. There must be room for twice as many nodes. */
static void build_tree(Ground *ground) {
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

/* Finding free ground. Mostly a point is in one solid, and the answer is straight out of it. Where
 * solids overlap, the field is quartered again and again, nearest quarter first, passing over each
 * patch that is wholly covered or is farther than the best point so far. */

enum {
    HALVINGS = 8,
    /* After so many patches a search settles for the best that it has. */
    PATCHES_MAX = 1024
};

/* How far beyond a surface to stand, as a share of the field's shorter side: clear of a wall that
 * the surface may be the middle of. */
#define STAND_OFF 0.002f

typedef struct {
    Vec2 center, half; /* half its width and height */
    int halvings;
} Patch;

typedef struct {
    Vec2 point, best;
    float distance; /* between those two; INFINITY until there is a best */
    bool any_will_do;
} FreeSearch;

static bool in_pen(const Ground *ground, Vec2 point) {
    return ground->has_pen && pen_contains(&ground->pen, point);
}

bool ground_is_free(const Ground *ground, Vec2 point) {
    return point.x >= 0 && point.x <= ground->size.x && point.y >= 0 && point.y <= ground->size.y &&
           !in_pen(ground, point) && !ground_in_solid(ground, point, 0);
}

static float patch_distance(Patch patch, Vec2 point) {
    return vec2_length(vec2(fmaxf(0, fabsf(point.x - patch.center.x) - patch.half.x),
                            fmaxf(0, fabsf(point.y - patch.center.y) - patch.half.y)));
}

static bool patch_is_covered(const Ground *ground, Patch patch) {
    return (in_pen(ground, vec2_sub(patch.center, patch.half)) &&
            in_pen(ground, vec2_add(patch.center, patch.half))) ||
           ground_in_solid(ground, patch.center, vec2_length(patch.half));
}

/* Writes the four quarters, the one nearest to `point` last. */
static void quarter(Patch patch, Vec2 point, Patch quarters[4]) {
    const Vec2 half = vec2_scale(patch.half, 0.5f);
    const Vec2 toward = vec2(copysignf(half.x, point.x - patch.center.x),
                             copysignf(half.y, point.y - patch.center.y));
    for (int i = 0; i < 4; i++) {
        const Vec2 offset = vec2(i & 1 ? toward.x : -toward.x, i & 2 ? toward.y : -toward.y);
        quarters[i] = (Patch){vec2_add(patch.center, offset), half, patch.halvings + 1};
    }
}

static void offer(const Ground *ground, FreeSearch *search, Vec2 point) {
    const float distance = vec2_distance(point, search->point);
    if (distance >= search->distance || !ground_is_free(ground, point)) return;
    search->best = point;
    search->distance = distance;
}

static void search_field(const Ground *ground, FreeSearch *search, int patches) {
    const Vec2 middle = vec2_scale(ground->size, 0.5f);
    Patch stack[3 * HALVINGS + 1] = {{middle, middle, 0}};
    for (int waiting = 1; waiting > 0 && patches > 0; patches--) {
        const Patch patch = stack[--waiting];
        if (patch_distance(patch, search->point) >= search->distance) continue;
        offer(ground, search, patch.center);
        if (search->any_will_do && search->distance < INFINITY) return;
        if (patch.halvings == HALVINGS || patch_is_covered(ground, patch)) continue;
        quarter(patch, search->point, &stack[waiting]);
        waiting += 4;
    }
}

/* From a corner, since shapes are thickest in the middle. */
static bool find_any_free(const Ground *ground, Vec2 *free_point) {
    FreeSearch search = {.point = {0, 0}, .distance = INFINITY, .any_will_do = true};
    search_field(ground, &search, INT_MAX);
    *free_point = search.best;
    return search.distance < INFINITY;
}

static Vec2 out_of_pen(const Pen *pen, Vec2 point, float beyond) {
    const Vec2 half = vec2(pen->width / 2, pen->height / 2);
    const Vec2 center = vec2_add(vec2(pen->left, pen->top), half);
    const Vec2 offset = vec2_sub(point, center);
    if (half.x - fabsf(offset.x) < half.y - fabsf(offset.y))
        return vec2(center.x + copysignf(half.x + beyond, offset.x), point.y);
    return vec2(point.x, center.y + copysignf(half.y + beyond, offset.y));
}

/* Out of the pen, or the solid that it is deepest in, by the shortest way. */
static Vec2 straight_out(const Ground *ground, Vec2 point) {
    const float beyond = STAND_OFF * fminf(ground->size.x, ground->size.y);
    if (in_pen(ground, point)) return out_of_pen(&ground->pen, point, beyond);
    Contact contact;
    if (!ground_nearest(ground, point, 0, &contact)) return point;
    return vec2_add_scaled(point, contact.away, beyond - contact.distance);
}

bool ground_nearest_free(const Ground *ground, Vec2 point, Vec2 *found) {
    if (!ground->has_free_point) return false;
    point = vec2(clamp_float(point.x, 0, ground->size.x), clamp_float(point.y, 0, ground->size.y));
    *found = straight_out(ground, point);
    if (ground_is_free(ground, *found)) return true;
    FreeSearch search = {point, ground->free_point, vec2_distance(point, ground->free_point),
                         false};
    search_field(ground, &search, PATCHES_MAX);
    *found = search.best;
    return true;
}

bool ground_allows(const Ground *ground, Edges edges, Vec2 point) {
    if (ground_spans(ground, point)) return ground_is_free(ground, point);
    Contact contact;
    return edges == EDGES_OPEN && !ground_nearest(ground, point, 0, &contact);
}

bool ground_make_allowed(const Ground *ground, Edges edges, Vec2 *point) {
    if (ground_allows(ground, edges, *point)) return true;
    if (!ground_nearest_free(ground, *point, point)) return false;
    point->x = fminf(point->x, nextafterf(ground->size.x, 0));
    point->y = fminf(point->y, nextafterf(ground->size.y, 0));
    return true;
}

/* Wrapping, even for a fence, keeps the shape of a flock that had left the field. */
Vec2 ground_bring_back(const Ground *ground, Edges edges, Vec2 point) {
    if (edges == EDGES_OPEN || ground_spans(ground, point)) return point;
    point = vec2(fmodf(point.x, ground->size.x), fmodf(point.y, ground->size.y));
    if (point.x < 0) point.x += ground->size.x;
    if (point.y < 0) point.y += ground->size.y;
    ground_make_allowed(ground, edges, &point);
    return point;
}

/* Making the ground */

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
    ground->thickest = fmax(ground->thickest, fmax(radius, skin));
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
            const bool inside = ground_in_solid(ground, middle, 0); /* much quicker, among many */
            Contact contact = {.distance = inside ? 0 : reach};
            if (!inside) ground_nearest(ground, middle, reach, &contact);
            ground->clearance[row][column] = contact.distance - TILE_REACH * vec2_length(tile);
        }
    }
}

Ground *ground_create(const Shapes *shapes, Vec2 size, Error *error) {
    const size_t most = (size_t)shapes->post_count + (size_t)shapes->wall_count + PEN_WALLS + 1;
    Ground *ground = malloc(sizeof *ground);
    if (ground)
        *ground = (Ground){.size = size,
                           .solids = malloc(most * sizeof(Solid)),
                           .nodes = malloc(2 * most * sizeof(TreeNode)),
                           .has_pen = shapes->has_pen,
                           .pen = shapes->pen};
    if (!ground || !ground->solids || !ground->nodes) {
        ground_destroy(ground);
        error_no_memory(error, "walls and posts");
        return NULL;
    }
    add_shapes(ground, shapes);
    build_tree(ground);
    measure_clearances(ground);
    ground->has_free_point = find_any_free(ground, &ground->free_point);
    return ground;
}

void ground_destroy(Ground *ground) {
    if (!ground) return;
    free(ground->solids);
    free(ground->nodes);
    free(ground);
}

bool ground_is_empty(const Ground *ground) {
    return ground->solid_count == 0;
}
