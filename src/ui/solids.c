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
            canvas_put(canvas, spot.column, spot.row, solid(line_glyph(half)));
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

static void draw_post(Canvas *canvas, const View *view, Post post) {
    const Vec2 center = view_project(view, post.center);
    const Vec2 radii = view_stretch(view, vec2(post.radius, post.radius));
    const Box box = view->box;
    const float right = (float)(box.left + box.width - 1),
                bottom = (float)(box.top + box.height - 1);
    const int last_column = (int)clamp_float(center.x + radii.x, (float)box.left, right);
    const int last_row = (int)clamp_float(center.y + radii.y, (float)box.top, bottom);
    const bool halves = canvas->unicode && radii.y >= 1;

    plot_cell(canvas, box, center, solid(u'█'));
    for (int row = (int)clamp_float(center.y - radii.y, (float)box.top, bottom); row <= last_row;
         row++)
        for (int column = (int)clamp_float(center.x - radii.x, (float)box.left, right);
             column <= last_column; column++) {
            const float x = (float)column + 0.5f, y = (float)row + 0.5f, lift = halves ? 0.25f : 0;
            /* A post under a row high is drawn as if it stood in the middle of its row. */
            const Vec2 at = radii.y < 1 ? vec2(center.x, floorf(center.y) + 0.5f) : center;
            const int covered = ellipse_contains(at, radii, x, y - lift) +
                                2 * ellipse_contains(at, radii, x, y + lift);
            if (covered) canvas_put(canvas, column, row, solid(u" ▀▄█"[covered]));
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
