/* The picture of an inspected agent. */
#include "inspector.h"

#include "drover/canvas/glyphs.h"
#include "drover/canvas/widgets.h"
#include "scenery.h"

#define FAINTEST_PULL 0.02f /* as a share of the strongest */
#define SHORTEST_ARROW 3.0f /* columns */

enum { LEGEND_WIDTH = 21, METER_WIDTH = 6, NARROWEST_WITH_LEGEND = 64 };

static Ink pull_ink(int index) {
    static const int hues[] = {0, 5, 3, 1, 6, 7, 2, 4};
    return (Ink)(INK_HUE + hues[index % LENGTH(hues)]);
}

/* How strong a pull is beside the strongest; 0 if it is too faint to show. */
static float pull_share(const Inspector *inspector, int index) {
    float strongest = 0;
    for (int i = 0; i < inspector->insight.pull_count; i++)
        strongest = fmaxf(strongest, vec2_length(inspector->pulls[i]));
    const float length = vec2_length(inspector->pulls[index]);
    return length > FAINTEST_PULL * strongest ? length / strongest : 0;
}

/* From the agent to the tip of a pull's arrow, in cells. */
static Vec2 arrow_of(const Inspector *inspector, const View *view, int index) {
    const float longest = fminf((float)view->box.height * 0.7f, (float)view->box.width * 0.3f);
    const Vec2 bearing = vec2_unit(view_bearing(view, inspector->pulls[index]));
    return vec2_scale(vec2(bearing.x, bearing.y / CELL_ASPECT),
                      SHORTEST_ARROW + pull_share(inspector, index) * (longest - SHORTEST_ARROW));
}

static void draw_sight(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    Arc arc = {insight->position, inspector->sight, insight->velocity, insight->view / 2};
    scenery_draw_arc(canvas, view, arc, INK_PLAIN);
    for (int i = 0; i < INSIGHT_ZONES_MAX; i++) {
        arc.radius = insight->zones[i];
        if (arc.radius > 0) scenery_draw_arc(canvas, view, arc, INK_FAINT);
    }
    if (insight->view > 1.99f * PI) return;

    const Vec2 eye = view_project(view, insight->position);
    for (int side = -1; side <= 1; side += 2) {
        const float angle = atan2f(arc.facing.y, arc.facing.x) + (float)side * arc.half_angle;
        const Vec2 edge = vec2_scale(vec2(cosf(angle), sinf(angle)), inspector->sight);
        plot_line(canvas, view->box, eye, vec2_add(eye, view_stretch(view, edge)), '.', INK_FAINT);
    }
}

void inspector_draw_under(const Inspector *inspector, Canvas *canvas, const View *view) {
    draw_sight(inspector, canvas, view);
    const Vec2 eye = view_project(view, inspector->insight.position);
    for (int i = 0; i < inspector->insight.pull_count; i++) {
        const Vec2 arrow = arrow_of(inspector, view, i);
        if (pull_share(inspector, i) > 0)
            plot_line(canvas, view->box, eye, vec2_add(eye, arrow), line_glyph(arrow), pull_ink(i));
    }
}

static void light_mates(const Insight *insight, Canvas *canvas, const View *view) {
    const Vec2 eye = view_project(view, insight->position);
    for (int i = 0; i < insight->mate_count; i++) {
        Spot spot;
        if (!plot_find(view->box, vec2_add(eye, view_stretch(view, insight->mates[i])), &spot))
            continue;
        Cell cell = canvas_get(canvas, spot.column, spot.row);
        cell.ink = cell.ink == INK_FAINT ? INK_STRONG : cell.ink;
        canvas_put(canvas, spot.column, spot.row, cell);
    }
}

static bool boxes_touch(Box a, Box b) {
    return a.top == b.top && a.left < b.left + b.width && b.left < a.left + a.width;
}

/* Beside the arrow's tip, or on the nearest row where it covers no earlier label. */
static Box place_label(Box within, Spot tip, Vec2 bearing, int width, const Box *taken, int count) {
    const int left = bearing.x < 0 ? tip.column - width : tip.column + 1;
    Box label = {clamp_int(left, within.left, within.left + within.width - width), tip.row, width,
                 1};
    for (int attempt = 1; attempt <= 2 * count; attempt++) {
        bool vacant = box_contains(within, label.left, label.top);
        for (int i = 0; i < count; i++) vacant = vacant && !boxes_touch(label, taken[i]);
        if (vacant) break;
        label.top += attempt % 2 ? attempt : -attempt;
    }
    return label;
}

static void draw_arrowheads(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    const Vec2 eye = view_project(view, insight->position);
    Box labels[INSIGHT_PULLS_MAX] = {{0}};
    for (int i = 0; i < insight->pull_count; i++) {
        const Vec2 arrow = arrow_of(inspector, view, i);
        const Line line = line_between(view->box, eye, vec2_add(eye, arrow));
        if (pull_share(inspector, i) == 0 || line.count == 0) continue;
        const Spot tip = line_spot(line, line.count - 1);
        const uint32_t head = glyph_arrow(glyph_octant(view_bearing(view, inspector->pulls[i])));
        const Label name = label_of(" %s ", insight->pulls[i].rule);
        labels[i] = place_label(view->box, tip, arrow, canvas_text_width(name.text), labels, i);
        canvas_put(canvas, tip.column, tip.row, cell_of(head, pull_ink(i), URGENCY_NORMAL));
        canvas_text(canvas, labels[i].left, labels[i].top, pull_ink(i), name.text);
    }
}

static void draw_legend(const Inspector *inspector, Canvas *canvas, Box frame) {
    const Insight *insight = &inspector->insight;
    const Box box = {frame.left, frame.top, LEGEND_WIDTH, insight->pull_count + 3};
    if (frame.width < NARROWEST_WITH_LEGEND || frame.height < box.height) return;
    widget_frame(canvas, box, label_of("agent %u", (unsigned)inspector->id).text);
    canvas_printf(canvas, box.left + 2, box.top + 1, INK_STRONG, "heeds %d other%s",
                  insight->attended, insight->attended == 1 ? "" : "s");

    for (int i = 0; i < insight->pull_count; i++) {
        const float share = pull_share(inspector, i);
        canvas_printf(canvas, box.left + 2, box.top + 2 + i, share > 0 ? pull_ink(i) : INK_FAINT,
                      "%-10s %s", insight->pulls[i].rule, label_meter(share, METER_WIDTH).text);
    }
}

void inspector_draw_over(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    light_mates(insight, canvas, view);
    draw_legend(inspector, canvas, view->frame);
    draw_arrowheads(inspector, canvas, view);
    const uint32_t self = glyph_arrow(glyph_octant(view_bearing(view, insight->velocity)));
    plot_cell(canvas, view->box, view_project(view, insight->position),
              cell_of(self, INK_CHOSEN, URGENCY_NORMAL));
}
