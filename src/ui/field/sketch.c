#include "sketch.h"

#define GATE_SHARE 0.55f /* of its wall */
#define JOINING_CELLS 0.8f

enum { LEAST_PEN_COLUMNS = 6, LEAST_PEN_ROWS = 3, CIRCLE_POINTS = 96 };

static Vec2 cell_size(const Camera *camera) {
    return vec2(1 / camera->scale.x, 1 / camera->scale.y);
}

/* Rounds to the largest power of ten that is under a quarter of a cell. */
static float rounded(const Camera *camera, float value) {
    const double grain = pow(10, floor(log10(cell_size(camera).x / 4.0)));
    return (float)(round(value / grain) * grain) + 0.0f; /* never -0 */
}

static Vec2 rounded_point(const Camera *camera, Vec2 point) {
    return vec2(rounded(camera, point.x), rounded(camera, point.y));
}

static Vec2 clamp_point(Vec2 point, Vec2 low, Vec2 high) {
    return vec2(clamp_float(point.x, low.x, high.x), clamp_float(point.y, low.y, high.y));
}

Vec2 sketch_point(Sketch sketch, Spot spot) {
    return rounded_point(sketch.camera, camera_point_at(sketch.camera, spot_middle(spot)));
}

static Vec2 nearest_on_wall(Wall wall, Vec2 point) {
    const Vec2 along = vec2_sub(wall.to, wall.from);
    if (along.x == 0 || along.y == 0) /* exactly, so that a wall that joins it stays straight */
        return clamp_point(point,
                           vec2(fminf(wall.from.x, wall.to.x), fminf(wall.from.y, wall.to.y)),
                           vec2(fmaxf(wall.from.x, wall.to.x), fmaxf(wall.from.y, wall.to.y)));
    const float share = vec2_dot(vec2_sub(point, wall.from), along) / vec2_dot(along, along);
    return vec2_add_scaled(wall.from, along, clamp_float(share, 0, 1));
}

static float cells_apart(const Camera *camera, Vec2 a, Vec2 b) {
    return vec2_length(camera_stretch(camera, vec2_sub(a, b)));
}

/* Making shapes */

static float joined_to_fence(float value, float size, float cell) {
    return fabsf(value) < cell ? 0 : fabsf(size - value) < cell ? size : value;
}

static Vec2 joined(Sketch sketch, Vec2 end) {
    const Camera *camera = sketch.camera;
    const Shapes *shapes = sketch.shapes;
    Wall rails[PEN_WALLS];
    if (shapes->has_pen) pen_walls(&shapes->pen, rails);
    Vec2 best = end;
    float least = JOINING_CELLS;
    for (int i = shapes->has_pen ? -PEN_WALLS : 0; i < shapes->wall_count; i++) {
        const Vec2 near = nearest_on_wall(i < 0 ? rails[PEN_WALLS + i] : shapes->walls[i], end);
        if (cells_apart(camera, near, end) >= least) continue;
        least = cells_apart(camera, near, end);
        best = near;
    }
    if (camera->edges == EDGES_OPEN) return best;
    return vec2(joined_to_fence(best.x, camera->size.x, cell_size(camera).x),
                joined_to_fence(best.y, camera->size.y, cell_size(camera).y));
}

/* A wall that was drawn level or upright stays so when its start moves to join another. */
Shape sketch_wall(Sketch sketch, Vec2 from, Vec2 to) {
    const Vec2 start = joined(sketch, from);
    const Vec2 end = vec2(to.x == from.x ? start.x : to.x, to.y == from.y ? start.y : to.y);
    return (Shape){SHAPE_WALL, sketch.shapes->wall_count, .wall = {start, joined(sketch, end)}};
}

Shape sketch_post(Sketch sketch, Vec2 center, float share_of_width) {
    const float radius = rounded(sketch.camera, share_of_width * sketch.camera->size.x);
    return (Shape){SHAPE_POST, sketch.shapes->post_count, .post = {center, radius}};
}

Shape sketch_waypoint(Sketch sketch, Vec2 point) {
    return (Shape){SHAPE_WAYPOINT, sketch.shapes->waypoint_count, .point = point};
}

static Pen pen_on_field(const Camera *camera, Pen pen, Vec2 corner) {
    corner = clamp_point(corner, vec2(0, 0), vec2_sub(camera->size, vec2(pen.width, pen.height)));
    pen.left = corner.x;
    pen.top = corner.y;
    return pen;
}

/* Its gate faces the middle of the field. */
Shape sketch_pen(Sketch sketch, Vec2 corner, Vec2 opposite) {
    const Camera *camera = sketch.camera;
    const Vec2 cell = cell_size(camera), span = vec2_sub(opposite, corner);
    const Vec2 least = vec2(LEAST_PEN_COLUMNS * cell.x, LEAST_PEN_ROWS * cell.y);
    const Vec2 size =
        rounded_point(camera, clamp_point(vec2(fabsf(span.x), fabsf(span.y)), least, camera->size));
    Pen pen = pen_on_field(camera, (Pen){.width = size.x, .height = size.y},
                           vec2(fminf(corner.x, opposite.x), fminf(corner.y, opposite.y)));
    const Vec2 way =
        vec2(camera->size.x - 2 * pen.left - pen.width, camera->size.y - 2 * pen.top - pen.height);
    if (fabsf(way.x) > fabsf(way.y))
        pen.gate_side = way.x > 0 ? SIDE_RIGHT : SIDE_LEFT;
    else
        pen.gate_side = way.y >= 0 ? SIDE_BOTTOM : SIDE_TOP;
    pen.gate_width = rounded(camera, GATE_SHARE * pen_gate_wall(&pen));
    return (Shape){SHAPE_PEN, .pen = pen};
}

/* Changing them */

Shape sketch_turn_gate(Sketch sketch) {
    Pen pen = sketch.shapes->pen;
    pen.gate_side = pen.gate_side == SIDE_LEFT ? SIDE_TOP : (Side)(pen.gate_side + 1);
    if (pen.gate_width > pen_gate_wall(&pen)) pen.gate_width = GATE_SHARE * pen_gate_wall(&pen);
    return (Shape){SHAPE_PEN, .pen = pen};
}

static Vec2 moved(const Camera *camera, Vec2 point, Vec2 offset) {
    point = rounded_point(camera, vec2_add(point, offset));
    return camera->edges == EDGES_OPEN ? point : clamp_point(point, vec2(0, 0), camera->size);
}

Shape sketch_move(Sketch sketch, Shape shape, Vec2 offset) {
    const Camera *camera = sketch.camera;
    switch (shape.kind) {
    case SHAPE_PEN:
        shape.pen = pen_on_field(camera, shape.pen,
                                 moved(camera, vec2(shape.pen.left, shape.pen.top), offset));
        break;
    case SHAPE_POST: shape.post.center = moved(camera, shape.post.center, offset); break;
    case SHAPE_WALL:
        shape.wall =
            (Wall){moved(camera, shape.wall.from, offset), moved(camera, shape.wall.to, offset)};
        break;
    default: shape.point = moved(camera, shape.point, offset); break;
    }
    return shape;
}

/* Finding them */

/* In cells. Anywhere on a post or in the pen counts as a little way off, so that what stands on
 * them is found first. */
static float distance_to(const Camera *camera, const Shape *shape, Vec2 point) {
    const Pen *pen = &shape->pen;
    switch (shape->kind) {
    case SHAPE_PEN: {
        const Vec2 low = vec2(pen->left, pen->top);
        const Vec2 near = clamp_point(point, low, vec2_add(low, vec2(pen->width, pen->height)));
        return fmaxf(cells_apart(camera, near, point), 0.95f);
    }
    case SHAPE_POST: {
        const Vec2 way = vec2_limit(vec2_sub(point, shape->post.center), shape->post.radius);
        return fmaxf(cells_apart(camera, vec2_add(shape->post.center, way), point), 0.75f);
    }
    case SHAPE_WALL: return cells_apart(camera, nearest_on_wall(shape->wall, point), point);
    default: return cells_apart(camera, shape->point, point) / 2; /* its sign is wide */
    }
}

bool sketch_find(Sketch sketch, Vec2 point, Shape *found) {
    static const ShapeKind kinds[] = {SHAPE_PEN, SHAPE_POST, SHAPE_WALL, SHAPE_WAYPOINT};
    float least = 1;
    bool any = false;
    for (int k = 0; k < LENGTH(kinds); k++)
        for (int i = 0; i < shapes_count(sketch.shapes, kinds[k]); i++) {
            const Shape shape = shapes_get(sketch.shapes, kinds[k], i);
            const float distance = distance_to(sketch.camera, &shape, point);
            if (distance > least) continue;
            least = distance;
            *found = shape;
            any = true;
        }
    return any;
}

/* Outlines */

static Cell ghost(uint32_t glyph) {
    return cell_of(glyph, INK_CHOSEN, URGENCY_NORMAL);
}

static void outline_wall(const Camera *camera, Wall wall, Canvas *canvas) {
    const Vec2 half = camera_stretch(camera, vec2_scale(vec2_sub(wall.to, wall.from), 0.5f));
    const Vec2 middle = camera_project(camera, vec2_scale(vec2_add(wall.from, wall.to), 0.5f));
    plot_stroke(canvas, camera->box, vec2_sub(middle, half), vec2_add(middle, half),
                cell_on(ghost(line_glyph(half)), ROLE_BACKDROP));
}

static void outline_post(const Camera *camera, Post post, Canvas *canvas) {
    const Vec2 center = camera_project(camera, post.center);
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        const float angle = 2 * PI * (float)i / CIRCLE_POINTS;
        const Vec2 rim = vec2_scale(vec2(cosf(angle), sinf(angle)), 0.9f * post.radius);
        plot_cell(canvas, camera->box, vec2_add(center, camera_stretch(camera, rim)),
                  cell_of(u'•', INK_STRONG, URGENCY_NORMAL));
    }
}

void sketch_outline(Sketch sketch, Shape shape, Canvas *canvas) {
    const Camera *camera = sketch.camera;
    Wall rails[PEN_WALLS];
    switch (shape.kind) {
    case SHAPE_PEN:
        pen_walls(&shape.pen, rails);
        for (int i = 0; i < PEN_WALLS; i++) outline_wall(camera, rails[i], canvas);
        break;
    case SHAPE_POST: outline_post(camera, shape.post, canvas); break;
    case SHAPE_WALL: outline_wall(camera, shape.wall, canvas); break;
    default: plot_cell(canvas, camera->box, camera_project(camera, shape.point), ghost('*'));
    }
}
