/* Walls and posts in cells. Level and upright walls are joined with box-drawing characters: each
 * cell first gathers the sides that walls leave it by, and gets its glyph when all are known. */
#include "scenery.h"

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

static void draw_wall(Canvas *canvas, const View *view, Wall wall) {
    const Vec2 middle = view_project(view, vec2_scale(vec2_add(wall.from, wall.to), 0.5f));
    const Vec2 half = view_stretch(view, vec2_scale(vec2_sub(wall.to, wall.from), 0.5f));
    /* Walls that meet must agree on the cell, so each end is projected by itself if it can be. */
    Vec2 from = view_project(view, wall.from), to = view_project(view, wall.to);
    if (vec2_distance(vec2_sub(to, from), vec2_scale(half, 2)) > 1) {
        from = vec2_sub(middle, half);
        to = vec2_add(middle, half);
    }
    const Line line = line_between(view->box, from, to);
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
static void draw_post(Canvas *canvas, const View *view, Post post) {
    const Box box = view->box;
    const Vec2 exact = view_project(view, post.center);
    const Vec2 radii = view_stretch(view, vec2(post.radius, post.radius));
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

void scenery_draw_solids(Canvas *canvas, const View *view, const Shapes *shapes) {
    for (int i = 0; i < shapes->wall_count; i++) draw_wall(canvas, view, shapes->walls[i]);
    if (shapes->has_pen) {
        Wall walls[PEN_WALLS];
        pen_walls(&shapes->pen, walls);
        for (int i = 0; i < PEN_WALLS; i++) draw_wall(canvas, view, walls[i]);
    }
    join_walls(canvas, view->box);
    for (int i = 0; i < shapes->post_count; i++) draw_post(canvas, view, shapes->posts[i]);
}
