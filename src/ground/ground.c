#include <stdlib.h>

#include "ground_tree.h"

/* Half a wall's thickness, as a share of the field's shorter side. */
#define WALL_RADIUS 0.001
/* A skin, as a share of the solid's largest coordinate: at least four steps of a float. */
#define SKIN 0x1p-21
/* From a plot's middle to its corner, as a share of its diagonal, and a little for rounding. */
#define PLOT_REACH 0.51f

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
    add_walls(ground, walls, PEN_WALLS);
}

static void measure_room(Ground *ground) {
    const Vec2 plot = vec2_scale(ground->size, 1.0f / PLOTS);
    const float reach = fmaxf(ground->size.x, ground->size.y) / 4;
    ground->plots_a_unit = vec2(1 / plot.x, 1 / plot.y);
    for (int row = 0; row < PLOTS; row++) {
        for (int column = 0; column < PLOTS; column++) {
            const Vec2 middle = vec2(((float)column + 0.5f) * plot.x, ((float)row + 0.5f) * plot.y);
            const bool buried = ground_buries(ground, middle, 0); /* much quicker, in a thicket */
            Contact contact = {.distance = buried ? 0 : reach};
            if (!buried) ground_nearest(ground, middle, reach, &contact);
            ground->room[row][column] = contact.distance - PLOT_REACH * vec2_length(plot);
        }
    }
}

Ground *ground_create(const Shapes *shapes, Vec2 size, Error *error) {
    const size_t most = (size_t)shapes->post_count + (size_t)shapes->wall_count + PEN_WALLS;
    Ground *ground = malloc(sizeof *ground);
    if (ground)
        *ground = (Ground){.size = size,
                           .solids = malloc(most * sizeof(Solid)),
                           .nodes = malloc(2 * most * sizeof(Node)),
                           .has_pen = shapes->has_pen,
                           .pen = shapes->pen};
    if (!ground || !ground->solids || !ground->nodes) {
        ground_destroy(ground);
        error_no_memory(error, "walls and posts");
        return NULL;
    }
    add_shapes(ground, shapes);
    ground_build_tree(ground);
    measure_room(ground);
    ground->has_refuge = ground_find_refuge(ground, &ground->refuge);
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

bool ground_buries(const Ground *ground, Vec2 point, float depth) {
    if (depth >= ground->thickest) return false;
    Walk walk;
    walk_begin(&walk, ground, box_around(point, point, -depth));
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        const double within = solid->radius - depth;
        if (within > 0 && point_dot(offset, offset) < within * within) return true;
    }
    return false;
}

bool ground_nearest(const Ground *ground, Vec2 point, float reach, Contact *contact) {
    if (reach < ground_room(ground, point)) return false;
    const Solid *nearest = NULL;
    double least = reach;
    Walk walk;
    walk_begin(&walk, ground, box_around(point, point, reach));
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        const double distance = sqrt(point_dot(offset, offset)) - solid->radius;
        if (distance > least) continue;
        nearest = solid;
        least = distance;
        walk.box = box_around(point, point, distance > 0 ? (float)distance : 0);
    }
    if (nearest) *contact = (Contact){(float)least, solid_normal(nearest, point_of(point))};
    return nearest != NULL;
}
