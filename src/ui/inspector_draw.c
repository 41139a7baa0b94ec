/* The picture of an inspected agent. */
#include "inspector.h"

#include <string.h>

#include "drover/canvas/glyphs.h"
#include "drover/canvas/widgets.h"
#include "scenery.h"

#define FAINTEST_PULL 0.02f /* as a share of the strongest */

enum { LEGEND_WIDTH = 21, METER_WIDTH = 6, NARROWEST_WITH_LEGEND = 64 };

static Ink pull_ink(int index) {
    static const int hues[] = {0, 5, 3, 1, 6, 7, 2, 4};
    return (Ink)(INK_HUE + hues[index % LENGTH(hues)]);
}

static void draw_line(Canvas *canvas, Line line, int stride, Cell cell) {
    for (int i = 1; i < line.count; i += stride)
        canvas_put(canvas, line_spot(line, i).column, line_spot(line, i).row, cell);
}

void inspector_draw_sight(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    Arc arc = {insight->position, inspector->sight, insight->velocity, insight->view / 2};
    scenery_draw_arc(canvas, view, arc, INK_KEY);
    for (int i = 0; i < INSIGHT_ZONES_MAX; i++) {
        arc.radius = insight->zones[i];
        if (arc.radius > 0) scenery_draw_arc(canvas, view, arc, INK_FAINT);
    }
    if (insight->view > 1.99f * PI) return;

    const Vec2 eye = view_project(view, insight->position);
    for (int side = -1; side <= 1; side += 2) {
        const float angle = atan2f(arc.facing.y, arc.facing.x) + (float)side * arc.half_angle;
        const Vec2 edge = vec2_scale(vec2(cosf(angle), sinf(angle)), inspector->sight);
        draw_line(canvas, line_between(view->box, eye, vec2_add(eye, view_stretch(view, edge))), 2,
                  cell_of(u'·', INK_KEY, URGENCY_DETAIL));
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

static float strongest_pull(const Inspector *inspector) {
    float strongest = 0;
    for (int i = 0; i < inspector->insight.pull_count; i++)
        strongest = fmaxf(strongest, vec2_length(inspector->pulls[i]));
    return strongest;
}

static bool boxes_touch(Box a, Box b) {
    return a.top == b.top && a.left <= b.left + b.width && b.left <= a.left + a.width;
}

/* Beside the arrow's tip, or on the nearest row where it covers no earlier label. */
static Box place_label(Box within, Spot tip, Vec2 bearing, int width, const Box *taken, int count) {
    const int left = bearing.x < 0 ? tip.column - width - 1 : tip.column + 2;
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

static void draw_arrows(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    const Vec2 eye = view_project(view, insight->position);
    const float strongest = strongest_pull(inspector);
    const float longest = fminf((float)view->box.height * 0.7f, (float)view->box.width * 0.3f);
    Box labels[INSIGHT_PULLS_MAX] = {{0}};
    Spot tips[INSIGHT_PULLS_MAX] = {{0}};
    for (int i = 0; i < insight->pull_count; i++) {
        const float share = vec2_length(inspector->pulls[i]) / strongest;
        if (!(share > FAINTEST_PULL)) continue;
        const Vec2 bearing = vec2_unit(view_bearing(view, inspector->pulls[i]));
        const Vec2 along =
            vec2_scale(vec2(bearing.x, bearing.y / CELL_ASPECT), 3 + share * (longest - 3));
        const Line line = line_between(view->box, eye, vec2_add(eye, along));
        if (line.count == 0) continue;
        draw_line(canvas, line, 1, cell_of(line_glyph(along), pull_ink(i), URGENCY_NORMAL));
        tips[i] = line_spot(line, line.count - 1);
        labels[i] = place_label(view->box, tips[i], bearing, (int)strlen(insight->pulls[i].rule),
                                labels, i);
    }
    /* Heads and names go on last, so that no shaft crosses them out. */
    for (int i = 0; i < insight->pull_count; i++) {
        if (labels[i].width == 0) continue;
        const uint32_t head = glyph_arrow(glyph_octant(view_bearing(view, inspector->pulls[i])));
        canvas_put(canvas, tips[i].column, tips[i].row, cell_of(head, pull_ink(i), URGENCY_NORMAL));
        canvas_text(canvas, labels[i].left, labels[i].top, pull_ink(i), insight->pulls[i].rule);
    }
}

static void draw_legend(const Inspector *inspector, Canvas *canvas, Box frame) {
    const Insight *insight = &inspector->insight;
    const Box box = {frame.left, frame.top, LEGEND_WIDTH, insight->pull_count + 3};
    if (frame.width < NARROWEST_WITH_LEGEND || frame.height < box.height) return;
    widget_frame(canvas, box, label_of("number %u", (unsigned)inspector->id).text);
    canvas_printf(canvas, box.left + 2, box.top + 1, INK_STRONG, "heeds %d", insight->attended);
    const float strongest = strongest_pull(inspector);
    for (int i = 0; i < insight->pull_count; i++) {
        const float share = vec2_length(inspector->pulls[i]) / strongest;
        const bool active = share > FAINTEST_PULL;
        canvas_printf(canvas, box.left + 2, box.top + 2 + i, active ? pull_ink(i) : INK_FAINT,
                      "%-10s %s", insight->pulls[i].rule,
                      label_meter(active ? share : 0, METER_WIDTH).text);
    }
}

void inspector_draw_pulls(const Inspector *inspector, Canvas *canvas, const View *view) {
    const Insight *insight = &inspector->insight;
    light_mates(insight, canvas, view);
    draw_legend(inspector, canvas, view->frame);
    draw_arrows(inspector, canvas, view);
    const uint32_t self = glyph_arrow(glyph_octant(view_bearing(view, insight->velocity)));
    plot_cell(canvas, view->box, view_project(view, insight->position),
              cell_of(self, INK_CHOSEN, URGENCY_NORMAL));
}
