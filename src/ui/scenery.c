#include "scenery.h"

#include "drover/canvas/glyphs.h"
#include "drover/canvas/widgets.h"

enum { MOST_ARC_DOTS = 2000, GRASS_CELLS_APART = 12 };

static Cell mark(uint32_t glyph, Ink ink) {
    return cell_of(glyph, ink, URGENCY_DETAIL);
}

/* Only where the field stops short of the frame: solid for a fence, dotted where it wraps. */
static void draw_edge(Canvas *canvas, const View *view) {
    const Box around = box_inset(view->box, -1, -1);
    const bool fence = view->edges == EDGES_FENCE;
    for (int row = around.top; row < around.top + around.height; row++) {
        const bool side = row >= view->box.top && row < view->box.top + view->box.height;
        for (int i = 0; i < around.width; i += side ? around.width - 1 : 1) {
            const uint32_t glyph = !fence ? u'·' : side ? u'│' : u'─';
            if (box_contains(view->frame, around.left + i, row) && (fence || side || i % 2 == 0))
                canvas_put(canvas, around.left + i, row, mark(glyph, INK_FAINT));
        }
    }
}

/* An open field has no edge, so a sparse lattice shows that the view is moving. */
static void draw_grass(Canvas *canvas, const View *view) {
    const float apart = exp2f(ceilf(log2f(GRASS_CELLS_APART / view->scale.x)));
    const Vec2 corner = vec2_sub(view->center, view_reach(view));
    const Vec2 first = view_project(
        view, vec2(apart * floorf(corner.x / apart), apart * floorf(corner.y / apart)));
    const Vec2 stride = view_stretch(view, vec2(apart, apart));
    for (int down = 0; down <= view->box.height / 2; down++)
        for (int across = 0; across <= view->box.width / GRASS_CELLS_APART + 1; across++)
            plot_cell(canvas, view->box,
                      vec2(first.x + stride.x * (float)across, first.y + stride.y * (float)down),
                      mark('\'', INK_FAINT));
}

void scenery_draw_arc(Canvas *canvas, const View *view, Arc arc, Ink ink) {
    const Vec2 center = view_project(view, arc.center);
    const float cells_round = 2 * arc.half_angle * arc.radius * view->scale.x;
    const int dots = (int)clamp_float(cells_round * (canvas->unicode ? 1 : 0.5f), 6, MOST_ARC_DOTS);
    const float heading = atan2f(arc.facing.y, arc.facing.x);
    for (int i = 0; i <= dots; i++) {
        const float angle = heading + arc.half_angle * (2 * (float)i / (float)dots - 1);
        const Vec2 offset = vec2(arc.radius * cosf(angle), arc.radius * sinf(angle));
        const Vec2 at = vec2_add(center, view_stretch(view, offset));
        plot_point(canvas, view->box, at, '.', ink);
    }
}

static void draw_sign(Canvas *canvas, const View *view, Vec2 point, Label label) {
    const int width = canvas_text_width(label.text);
    Spot spot;
    if (!plot_find(view->box, view_project(view, point), &spot)) return;
    const int last = view->box.left + view->box.width - width;
    canvas_text(canvas, clamp_int(spot.column - width / 2, view->box.left, last), spot.row,
                INK_GOOD, label.text);
}

void scenery_draw_marks(Canvas *canvas, const View *view, Goal goal) {
    if (view->edges == EDGES_OPEN)
        draw_grass(canvas, view);
    else
        draw_edge(canvas, view);
    if (goal.kind == GOAL_CORNER)
        scenery_draw_arc(canvas, view, (Arc){goal.point, goal.radius, {1, 0}, PI}, INK_GOOD);
}

void scenery_draw_signs(Canvas *canvas, const View *view, const Shapes *shapes, Goal goal) {
    for (int i = 0; i < shapes->waypoint_count; i++)
        draw_sign(canvas, view, shapes->waypoints[i], label_of("(%d)", i + 1));
    if (goal.kind == GOAL_CORNER) draw_sign(canvas, view, goal.point, label_of("goal"));
}

/* The mark that shows the dog's heading is in the cell that it faces. */
static void draw_dog(Canvas *canvas, const View *view, Vec2 position, Vec2 facing) {
    const Vec2 at = view_project(view, position);
    const Vec2 ahead = glyph_step(view_bearing(view, facing));
    Spot nose;
    if (plot_find(view->box, vec2_add(at, ahead), &nose) &&
        canvas_get(canvas, nose.column, nose.row).ink != INK_WALL)
        canvas_put(canvas, nose.column, nose.row, cell_of(u'•', INK_KEY, URGENCY_FIRST));
    plot_cell(canvas, view->box, at, cell_of('@', INK_DOG, URGENCY_FIRST));
}

void scenery_draw_hunters(Canvas *canvas, const View *view, const Flock *flock, const Dog *herd) {
    const Hunter *hawks = NULL;
    const int hawk_count = flock_predators(flock, &hawks);
    for (int i = 0; i < hawk_count; i++)
        plot_cell(canvas, view->box, view_project(view, hawks[i].position),
                  cell_of('W', INK_DANGER, URGENCY_NORMAL));
    const Hunter *dog = dog_body(herd);
    if (dog) draw_dog(canvas, view, dog->position, dog_facing(herd));
}
