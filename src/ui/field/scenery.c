#include "scenery.h"

#include "drover/canvas/widgets.h"

enum { MOST_ARC_DOTS = 2000, GRASS_CELLS_APART = 12 };

static Cell mark(uint32_t glyph, Ink ink) {
    return cell_of(glyph, ink, URGENCY_DETAIL);
}

/* Only where the field stops short of the frame: solid for a fence, dotted where it wraps. */
static void draw_edge(Canvas *canvas, const Camera *camera) {
    const Box around = box_inset(camera->box, -1, -1);
    const bool fence = camera->edges == EDGES_FENCE;
    for (int row = around.top; row < around.top + around.height; row++) {
        const bool side = row >= camera->box.top && row < camera->box.top + camera->box.height;
        for (int i = 0; i < around.width; i += side ? around.width - 1 : 1) {
            const uint32_t glyph = !fence ? u'·' : side ? u'│' : u'─';
            if (box_contains(camera->frame, around.left + i, row) && (fence || side || i % 2 == 0))
                canvas_put(canvas, around.left + i, row, mark(glyph, INK_FAINT));
        }
    }
}

/* An open field has no edge, so a sparse lattice shows that the view is moving. */
static void draw_grass(Canvas *canvas, const Camera *camera) {
    const float apart = exp2f(ceilf(log2f(GRASS_CELLS_APART / camera->scale.x)));
    const Vec2 corner = vec2_sub(camera->center, camera_reach(camera));
    const Vec2 first = camera_project(
        camera, vec2(apart * floorf(corner.x / apart), apart * floorf(corner.y / apart)));
    const Vec2 stride = camera_stretch(camera, vec2(apart, apart));
    for (int down = 0; down <= camera->box.height / 2; down++)
        for (int across = 0; across <= camera->box.width / GRASS_CELLS_APART + 1; across++)
            plot_cell(canvas, camera->box,
                      vec2(first.x + stride.x * (float)across, first.y + stride.y * (float)down),
                      mark('\'', INK_FAINT));
}

void scenery_draw_arc(Canvas *canvas, const Camera *camera, Arc arc, Ink ink) {
    const Vec2 center = camera_project(camera, arc.center);
    const float cells_round = 2 * arc.half_angle * arc.radius * camera->scale.x;
    const int dots = (int)clamp_float(cells_round * (canvas->unicode ? 1 : 0.5f), 6, MOST_ARC_DOTS);
    const float heading = atan2f(arc.facing.y, arc.facing.x);
    for (int i = 0; i <= dots; i++) {
        const float angle = heading + arc.half_angle * (2 * (float)i / (float)dots - 1);
        const Vec2 offset = vec2(arc.radius * cosf(angle), arc.radius * sinf(angle));
        const Vec2 at = vec2_add(center, camera_stretch(camera, offset));
        plot_point(canvas, camera->box, at, '.', ink);
    }
}

static void draw_sign(Canvas *canvas, const Camera *camera, Vec2 point, Label label) {
    const int width = canvas_text_width(label.text);
    Spot spot;
    if (!plot_find(camera->box, camera_project(camera, point), &spot)) return;
    const int last = camera->box.left + camera->box.width - width;
    canvas_text(canvas, clamp_int(spot.column - width / 2, camera->box.left, last), spot.row,
                INK_GOOD, label.text);
}

void scenery_draw_marks(Canvas *canvas, const Camera *camera, Goal goal) {
    if (camera->edges == EDGES_OPEN)
        draw_grass(canvas, camera);
    else
        draw_edge(canvas, camera);
    if (goal.kind == GOAL_CORNER)
        scenery_draw_arc(canvas, camera, (Arc){goal.point, goal.radius, {1, 0}, PI}, INK_GOOD);
}

void scenery_draw_signs(Canvas *canvas, const Camera *camera, const Shapes *shapes, Goal goal) {
    for (int i = 0; i < shapes->waypoint_count; i++)
        draw_sign(canvas, camera, shapes->waypoints[i], label_of("(%d)", i + 1));
    if (goal.kind == GOAL_CORNER) draw_sign(canvas, camera, goal.point, label_of("goal"));
}

/* The mark that shows the dog's heading is in the cell that it faces. */
static void draw_dog(Canvas *canvas, const Camera *camera, Vec2 position, Vec2 facing) {
    const Vec2 at = camera_project(camera, position);
    const Vec2 ahead = glyph_step(camera_bearing(camera, facing));
    Spot nose;
    if (plot_find(camera->box, vec2_add(at, ahead), &nose) &&
        canvas_get(canvas, nose.column, nose.row).ink != INK_WALL)
        canvas_put(canvas, nose.column, nose.row, cell_of(u'•', INK_KEY, URGENCY_FIRST));
    plot_cell(canvas, camera->box, at, cell_of('@', INK_DOG, URGENCY_FIRST));
}

void scenery_draw_hunters(Canvas *canvas, const Camera *camera, const Flock *flock,
                          const Dog *dog) {
    const Hunter *hawks = NULL;
    const int hawk_count = flock_predators(flock, &hawks);
    for (int i = 0; i < hawk_count; i++)
        plot_cell(canvas, camera->box, camera_project(camera, hawks[i].position),
                  cell_of('W', INK_DANGER, URGENCY_NORMAL));
    if (dog_body(dog)) draw_dog(canvas, camera, dog_body(dog)->position, dog_facing(dog));
}

/* Walls and posts in cells. Level and upright walls are joined with box-drawing characters: each
 * cell first gathers the sides that walls leave it by, and gets its glyph when all are known. */

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, ALL_SIDES = 15 };

static Cell solid(uint32_t glyph) {
    return cell_of(glyph, INK_WALL, URGENCY_NORMAL);
}

static bool holds_sides(Cell cell) {
    return cell.ink == INK_WALL && cell.glyph <= ALL_SIDES;
}

static void add_sides(Canvas *canvas, Spot spot, unsigned sides) {
    const Cell there = canvas_get(canvas, spot.column, spot.row);
    canvas_put(canvas, spot.column, spot.row,
               solid(sides | (holds_sides(there) ? there.glyph : 0u)));
}

static void draw_wall(Canvas *canvas, const Camera *camera, Wall wall) {
    const Vec2 middle = camera_project(camera, vec2_scale(vec2_add(wall.from, wall.to), 0.5f));
    const Vec2 half = camera_stretch(camera, vec2_scale(vec2_sub(wall.to, wall.from), 0.5f));
    /* Walls that meet must agree on the cell, so each end is projected by itself if it can be. */
    Vec2 from = camera_project(camera, wall.from), to = camera_project(camera, wall.to);
    if (vec2_distance(vec2_sub(to, from), vec2_scale(half, 2)) > 1) {
        from = vec2_sub(middle, half);
        to = vec2_add(middle, half);
    }
    const Line line = line_between(camera->box, from, to);
    const bool level = fabsf(half.x) >= fabsf(half.y) * CELL_ASPECT;
    const bool straight = line.stride.x == 0 || line.stride.y == 0;
    const bool forward = (level ? half.x : half.y) > 0;
    const unsigned ahead = level ? (forward ? RIGHT : LEFT) : (forward ? DOWN : UP);
    const unsigned behind = (level ? LEFT | RIGHT : UP | DOWN) ^ ahead;
    for (int i = 0; i < line.count; i++) {
        const Spot spot = line_spot(line, i);
        if (straight)
            add_sides(canvas, spot,
                      (i > 0 ? behind : 0) | (i == 0 || i < line.count - 1 ? ahead : 0));
        else
            canvas_put(canvas, spot.column, spot.row,
                       solid(canvas->unicode ? line_glyph(half) : '#'));
    }
}

static void join_walls(Canvas *canvas, Box box) {
    static const uint16_t by_sides[] = u" ───│┘└┴│┐┌┬│┤├┼";
    for (int row = box.top; row < box.top + box.height; row++)
        for (int column = box.left; column < box.left + box.width; column++) {
            const Cell cell = canvas->cells[row * canvas->width + column];
            if (holds_sides(cell)) canvas_put(canvas, column, row, solid(by_sides[cell.glyph]));
        }
}

static bool ellipse_contains(Vec2 center, Vec2 radii, float column, float row) {
    const Vec2 offset = vec2((column - center.x) / radii.x, (row - center.y) / radii.y);
    return vec2_dot(offset, offset) <= 1;
}

/* The centre moves to the nearest place about which the picture is symmetrical. */
static void draw_post(Canvas *canvas, const Camera *camera, Post post) {
    const Box box = camera->box;
    const Vec2 exact = camera_project(camera, post.center);
    const Vec2 radii = camera_stretch(camera, vec2(post.radius, post.radius));
    const bool halves = canvas->unicode && radii.y >= 1;
    const Vec2 center =
        vec2(roundf(exact.x * 2) / 2, halves ? roundf(exact.y * 4) / 4 : floorf(exact.y) + 0.5f);
    const float lift = halves ? 0.25f : 0;
    const Line rows = line_between(box, vec2((float)box.left, center.y - radii.y),
                                   vec2((float)box.left, center.y + radii.y));
    const Line columns = line_between(box, vec2(center.x - radii.x, (float)box.top),
                                      vec2(center.x + radii.x, (float)box.top));

    plot_cell(canvas, box, exact, solid(u'█'));
    for (int i = 0; i < rows.count * columns.count; i++) {
        const Spot spot = {line_spot(columns, i % columns.count).column,
                           line_spot(rows, i / columns.count).row};
        const float x = (float)spot.column + 0.5f, y = (float)spot.row + 0.5f;
        const int covered = ellipse_contains(center, radii, x, y - lift) +
                            2 * ellipse_contains(center, radii, x, y + lift);
        if (covered) canvas_put(canvas, spot.column, spot.row, solid(u" ▀▄█"[covered]));
    }
}

void scenery_draw_solids(Canvas *canvas, const Camera *camera, const Shapes *shapes) {
    for (int i = 0; i < shapes->wall_count; i++) draw_wall(canvas, camera, shapes->walls[i]);
    if (shapes->has_pen) {
        Wall walls[PEN_WALLS];
        pen_walls(&shapes->pen, walls);
        for (int i = 0; i < PEN_WALLS; i++) draw_wall(canvas, camera, walls[i]);
    }
    join_walls(canvas, camera->box);
    for (int i = 0; i < shapes->post_count; i++) draw_post(canvas, camera, shapes->posts[i]);
}
