/* Walls are joined with box-drawing characters, and one that slants goes in steps. Each cell first
 * gathers the sides that walls leave it by, and gets its glyph when all are known. */
#include "solids.h"

#include <stdlib.h>
#include <string.h>

#include "drover/canvas/widgets.h"

/* A post with a radius above this share of the field's width is a tree. */
#define TREE_SHARE 0.02f

enum { COLUMNS_BETWEEN_STAKES = 6 };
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
    if (line.count == 1) add_sides(canvas, line_spot(line, 0), LEFT | RIGHT);
    for (int i = 1; i < line.count; i++) {
        const Spot last = line_spot(line, i - 1), next = line_spot(line, i),
                   corner = {next.column, last.row};
        if (next.column != last.column) {
            add_sides(canvas, last, next.column > last.column ? RIGHT : LEFT);
            add_sides(canvas, corner, next.column > last.column ? LEFT : RIGHT);
        }
        if (next.row != last.row) {
            add_sides(canvas, corner, next.row > last.row ? DOWN : UP);
            add_sides(canvas, next, next.row > last.row ? UP : DOWN);
        }
    }
}

static void add_fence(Canvas *layer, const Camera *camera) {
    const Box fence = camera_fence(camera), room = box_inset(camera->frame, -1, -1);
    const int right = fence.left + fence.width - 1, bottom = fence.top + fence.height - 1;
    for (int row = room.top; row < room.top + room.height; row++)
        for (int column = room.left; column < room.left + room.width; column++) {
            const bool level = row == fence.top || row == bottom;
            const bool upright = column == fence.left || column == right;
            if (!(level || upright) || !box_contains(fence, column, row)) continue;
            const unsigned across =
                (column > fence.left ? LEFT : 0u) | (column < right ? RIGHT : 0u);
            const unsigned down = (row > fence.top ? UP : 0u) | (row < bottom ? DOWN : 0u);
            add_sides(layer, (Spot){column, row}, (level ? across : 0) | (upright ? down : 0));
        }
}

/* Painted walls are double rails, with a stake every so often. */
static void join_walls(Canvas *layer, bool painted) {
    static const uint16_t by_sides[2][17] = {u" ───│┘└┴│┐┌┬│┤├┼", u" ═══║╝╚╩║╗╔╦║╣╠╬"};
    for (int i = 0; i < layer->width * layer->height; i++) {
        const Cell cell = layer->cells[i];
        if (cell.ink != INK_WALL) continue;
        const int column = i % layer->width, row = i / layer->width;
        uint32_t glyph = by_sides[painted][cell.glyph];
        if (glyph == u'═' && column % COLUMNS_BETWEEN_STAKES == 3) glyph = u'╪';
        if (glyph == u'║' && row % (COLUMNS_BETWEEN_STAKES / 2) == 0) glyph = u'╫';
        canvas_put(layer, column, row, cell_of(glyph, ROLE(AT_RAIL), URGENCY_NORMAL));
    }
}

/* The centre moves to the nearest place about which the picture is symmetrical. */
static void draw_post(Canvas *canvas, const Camera *camera, Post post) {
    Ellipse outline = camera_circle(camera, post.center, post.radius);
    const Vec2 exact = outline.center;
    const bool halves = canvas->unicode && outline.radii.y >= 1;
    outline.center =
        vec2(roundf(exact.x * 2) / 2, halves ? roundf(exact.y * 4) / 4 : floorf(exact.y) + 0.5f);
    const Vec2 lift = vec2(0, halves ? 0.25f : 0);
    const Box box = box_around(camera->box, outline.center, outline.radii);

    plot_cell(canvas, camera->box, exact, solid(u'█'));
    for (int i = 0; i < box.width * box.height; i++) {
        const Spot spot = box_spot(box, i);
        const int covered = ellipse_contains(outline, vec2_sub(spot_middle(spot), lift)) +
                            2 * ellipse_contains(outline, vec2_add(spot_middle(spot), lift));
        if (covered) canvas_put(canvas, spot.column, spot.row, solid(u" ▀▄█"[covered]));
    }
}

/* It is never smaller than two cells side by side, and sits squarely on them. */
static Ellipse post_outline(const Camera *camera, Post post) {
    const Ellipse exact = camera_circle(camera, post.center, post.radius);
    return (Ellipse){vec2(roundf(exact.center.x), floorf(exact.center.y) + 0.5f),
                     vec2(fmaxf(exact.radii.x, 1), fmaxf(exact.radii.y, 1 / CELL_ASPECT))};
}

static Ellipse lit_part(Ellipse whole, float share) {
    const Vec2 shift = vec2_scale(whole.radii, (1 - share) * 0.62f);
    return (Ellipse){vec2_sub(whole.center, shift), vec2_scale(whole.radii, share)};
}

/* Leaves on the whole cells of a tree. */
static void add_leaves(Canvas *layer, Box clip, Ellipse tree) {
    const Box box = box_around(clip, tree.center, tree.radii);
    for (int row = 0; row < box.height; row++)
        for (int column = row % 2; column < box.width; column += 2) {
            const Cell cell = canvas_get(layer, box.left + column, box.top + row);
            const bool light = cell.paper == ROLE(AT_SOLID);
            if (cell.glyph != ' ' || cell.paper < ROLE(AT_SOLID_DARK) ||
                cell.paper > ROLE(AT_SOLID_LIGHT))
                continue;
            const Cell leaf = cell_of((column / 2 + row) % 3 ? '&' : '%',
                                      ROLE(light ? AT_SOLID_LIGHT : AT_SOLID), URGENCY_NORMAL);
            canvas_mark(layer, box.left + column, box.top + row, leaf);
        }
}

/* A tree or a stump on land, and a rock or a storm cloud elsewhere; lit from the top left. */
static void paint_post(Canvas *layer, const Camera *camera, Post post, bool land) {
    const Ellipse whole = post_outline(camera, post);
    const Box clip = camera->box;
    if (land && post.radius < TREE_SHARE * camera->size.x) {
        plot_ellipse(layer, clip, whole, ROLE(AT_WOOD), URGENCY_NORMAL);
        const Ellipse top = {whole.center, vec2(whole.radii.x * 0.65f, whole.radii.y * 0.6f)};
        if (whole.radii.x >= 2) plot_ellipse(layer, clip, top, ROLE(AT_PATH), URGENCY_NORMAL);
        plot_text(layer, clip, whole.center, "()", cell_of(' ', ROLE(AT_RAIL), URGENCY_NORMAL));
        return;
    }
    plot_ellipse(layer, clip, whole, ROLE(AT_SOLID_DARK), URGENCY_NORMAL);
    plot_ellipse(layer, clip, lit_part(whole, 0.74f), ROLE(AT_SOLID), URGENCY_NORMAL);
    if (!land || whole.radii.x > 5)
        plot_ellipse(layer, clip, lit_part(whole, 0.36f), ROLE(AT_SOLID_LIGHT), URGENCY_NORMAL);
    if (land) add_leaves(layer, clip, whole);
}

static void draw_shapes(Canvas *layer, const Camera *camera, const Shapes *shapes,
                        const FieldStyle *style) {
    Wall sides[PEN_WALLS];
    if (shapes->has_pen) pen_walls(&shapes->pen, sides);
    for (int i = 0; i < shapes->wall_count; i++) draw_wall(layer, camera, shapes->walls[i]);
    for (int i = 0; shapes->has_pen && i < PEN_WALLS; i++) draw_wall(layer, camera, sides[i]);
    const bool land = scenery_is_land(style->scenery);
    if (style->painted && land && camera->edges == EDGES_FENCE) add_fence(layer, camera);
    join_walls(layer, style->painted);

    for (int i = 0; i < shapes->post_count; i++) {
        if (style->painted)
            paint_post(layer, camera, shapes->posts[i], land);
        else
            draw_post(layer, camera, shapes->posts[i]);
    }
    if (!style->painted || !shapes->has_pen) return;
    const Vec2 gateposts[] = {sides[PEN_WALLS - 2].to, sides[PEN_WALLS - 1].from};
    for (int i = 0; i < LENGTH(gateposts); i++)
        plot_cell(layer, camera->box, camera_project(camera, gateposts[i]),
                  cell_on(cell_of('#', ROLE(AT_WOOD), URGENCY_NORMAL), ROLE(AT_GATE)));
}

bool solids_draw(Solids *solids, const Canvas *like, const Camera *camera, const Shapes *shapes,
                 const FieldStyle *style, Error *error) {
    const size_t cells = (size_t)like->width * (size_t)like->height;
    Canvas *layer = &solids->canvas;
    bool *covered = realloc(solids->covered, cells + 1);
    if (!covered) return error_no_memory(error, "the screen");
    solids->covered = covered;
    layer->unicode = like->unicode;
    if (!canvas_resize(layer, like->width, like->height, error)) return false;
    draw_shapes(layer, camera, shapes, style);
    for (size_t i = 0; i < cells; i++) covered[i] = layer->cells[i].urgency == URGENCY_NORMAL;
    return true;
}

void solids_free(Solids *solids) {
    canvas_free(&solids->canvas);
    free(solids->covered);
}

void solids_lay_over(const Solids *solids, Canvas *canvas) {
    const Canvas *layer = &solids->canvas;
    for (int row = 0; row < layer->height; row++) {
        const bool *first = &solids->covered[row * layer->width], *end = first + layer->width;
        for (const bool *at = first; (at = memchr(at, true, (size_t)(end - at))); at++) {
            const int column = (int)(at - first);
            Cell cell = layer->cells[at - solids->covered];
            if (cell.ink == ROLE(AT_RAIL) && !cell.paper) /* so that it stands out on pale ground */
                cell = cell_on(
                    cell, ground_with_tone(canvas_get(canvas, column, row).paper, TONE_SHADOW));
            canvas_mark(canvas, column, row, cell);
        }
    }
}

static Box cells_between(const Camera *camera, Vec2 from, Vec2 to) {
    const Vec2 middle = camera_project(camera, vec2_scale(vec2_add(from, to), 0.5f));
    const Vec2 half =
        camera_stretch(camera, vec2(fabsf(to.x - from.x) / 2, fabsf(to.y - from.y) / 2));
    return box_around(camera->box, middle, half);
}

Box solids_pen_box(const Camera *camera, const Pen *pen) {
    return cells_between(camera, vec2(pen->left, pen->top),
                         vec2(pen->left + pen->width, pen->top + pen->height));
}

static Box gate_opening(const Camera *camera, const Pen *pen) {
    const Vec2 half = vec2_scale(vec2_across(pen_outward(pen)), pen->gate_width / 2);
    return cells_between(camera, vec2_sub(pen_gate(pen), half), vec2_add(pen_gate(pen), half));
}

/* A trodden path leads in. */
static void paint_gate(Canvas *canvas, const Camera *camera, const Pen *pen) {
    const Vec2 out = pen_outward(pen), half = vec2_scale(vec2_across(out), pen->gate_width / 2);
    const Vec2 reach = camera_stretch(camera, vec2_add_scaled(half, out, pen->gate_width * 0.3f));
    const Ellipse path = {camera_project(camera, pen_gate(pen)),
                          vec2(fabsf(reach.x), fabsf(reach.y))};
    const Cell trodden = cell_of(' ', ROLE(AT_PATH), URGENCY_DETAIL);
    plot_ellipse(canvas, camera->box, path, ROLE(AT_PATH), URGENCY_DETAIL);
    canvas_fill(canvas, solids_pen_box(camera, pen), cell_on(trodden, ROLE(AT_FLOOR)));
    canvas_fill(canvas, gate_opening(camera, pen), cell_on(trodden, ROLE(AT_PATH)));
}

void solids_name_gate(Canvas *canvas, const Camera *camera, const Pen *pen, Ink ink) {
    static const char word[] = "GATE";
    const Vec2 out = pen_outward(pen), gate = camera_project(camera, pen_gate(pen));
    const Box opening = gate_opening(camera, pen);
    for (int i = 0; word[i] && opening.width > 0 && opening.height > 0; i++) {
        const bool upright = out.y == 0 && opening.height >= 6;
        const float along = (float)i - 1.5f + (upright ? 0 : 1.5f * out.x);
        const Vec2 at = vec2_add(gate, upright ? vec2(0, along) : vec2(along, 0));
        const Cell letter = cell_of((uint32_t)word[i], ink, URGENCY_DETAIL);
        plot_cell(canvas, camera->box, at, cell_on(letter, ROLE(AT_PATH)));
    }
}

void solids_mark_ground(Canvas *canvas, const Camera *camera, const Shapes *shapes, bool painted) {
    for (int i = 0; painted && i < shapes->post_count; i++) {
        Ellipse shadow = post_outline(camera, shapes->posts[i]);
        shadow.center = vec2_add_scaled(shadow.center, shadow.radii, 0.3f);
        ground_tone_ellipse(canvas, camera->box, shadow, TONE_SHADOW);
    }
    if (painted && shapes->has_pen) paint_gate(canvas, camera, &shapes->pen);
}
