#include "chart.h"

#include "drover/canvas/plot.h"

enum { WIDTH = 79, MARGIN = 10, PLOT_COLUMNS = 61, PLOT_ROWS = 19, MOST_TICKS = 6 };
enum { SHARED_MARK = '*' };
enum { ROWS_ROUND_PLOT = 4 }; /* the title, the axis, its numbers and its name */

/* A range of round numbers, with `intervals` equal steps between its ends. */
typedef struct {
    double low, high;
    int intervals;
} Scale;

typedef struct {
    Scale x, y;
    Box box;
} Layout;

static Scale scale_round(double low, double high) {
    static const double multiples[] = {1, 2, 2.5, 5, 10};
    if (high - low <= 1e-5 * fabs(high)) { /* flat, as far as labels could show */
        low = fmin(low, 0);
        high = high > low ? fmax(high, 0) : low + 1;
    }
    const double least = (high - low) / (MOST_TICKS - 1), power = pow(10, floor(log10(least)));
    int i = 0;
    while (i < LENGTH(multiples) - 1 && multiples[i] * power < least * (1 - 1e-9)) i++;
    const double step = multiples[i] * power;
    const double first = floor(low / step + 1e-9), last = ceil(high / step - 1e-9);
    return (Scale){first * step, last * step, (int)(last - first)};
}

static double scale_tick(Scale scale, int tick) {
    const double step = (scale.high - scale.low) / scale.intervals;
    return (round(scale.low / step) + tick) * step + 0.0;
}

/* The middle of the cell for that value, of `cells` along the scale. */
static float scale_place(Scale scale, double value, int cells) {
    return (float)((value - scale.low) / (scale.high - scale.low) * (cells - 1) + 0.5);
}

/* Each tick gets a cell to itself, and the cells between ticks are the same in number. */
static int scale_cells(Scale scale, int most) {
    return (most - 1) / scale.intervals * scale.intervals + 1;
}

int chart_curves(const Sweep *sweep) {
    return sweep->points / sweep->axes[0].count;
}

static Layout lay_out(const Chart *chart) {
    const SweepAxis *axis = &chart->sweep->axes[0];
    double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
    for (int i = 0; i < axis->count; i++) {
        left = fmin(left, axis->values[i]);
        right = fmax(right, axis->values[i]);
    }
    for (int i = 0; i < chart->sweep->points; i++) {
        bottom = fmin(bottom, chart->points[i].value - chart->points[i].error);
        top = fmax(top, chart->points[i].value + chart->points[i].error);
    }
    const int last_word = max_int((int)axis->param->max, 1);
    const Scale x = axis->param->type == PARAM_CHOICE ? (Scale){0, last_word, last_word}
                                                      : scale_round(left, right);
    const Scale y = scale_round(bottom, top);
    return (Layout){x, y, {MARGIN + 2, 1, scale_cells(x, PLOT_COLUMNS), scale_cells(y, PLOT_ROWS)}};
}

static Vec2 place(const Layout *layout, double x, double y) {
    const Box box = layout->box;
    return vec2((float)box.left + scale_place(layout->x, x, box.width),
                (float)(box.top + box.height) - scale_place(layout->y, y, box.height));
}

static void put_centred(Canvas *canvas, int column, int row, const char *text) {
    canvas_text(canvas, column - canvas_text_width(text) / 2, row, INK_PLAIN, text);
}

static void draw_axes(const Chart *chart, const Layout *layout, Canvas *canvas) {
    const Box box = layout->box;
    const Param *param = chart->sweep->axes[0].param;
    const int foot = box.top + box.height;
    canvas_text(canvas, 1, 0, INK_PLAIN, chart->title);
    for (int row = box.top; row < foot; row++) canvas_text(canvas, MARGIN, row, INK_PLAIN, "│");
    for (int column = MARGIN; column <= box.left + box.width; column++)
        canvas_text(canvas, column, foot, INK_PLAIN, column == MARGIN ? "└" : "─");
    for (int tick = 0; tick <= layout->y.intervals; tick++) {
        const double y = scale_tick(layout->y, tick);
        canvas_printf(canvas, 0, (int)place(layout, layout->x.low, y).y, INK_PLAIN, "%*.7g %s",
                      MARGIN - 1, y, canvas->unicode ? "┤" : "+");
    }
    for (int tick = 0; tick <= layout->x.intervals; tick++) {
        const double x = scale_tick(layout->x, tick);
        const int column = (int)place(layout, x, layout->y.low).x;
        char number[32];
        snprintf(number, sizeof number, "%.7g", x);
        canvas_text(canvas, column, foot, INK_PLAIN, canvas->unicode ? "┬" : "+");
        put_centred(canvas, column, foot + 1,
                    param->type == PARAM_CHOICE ? param->choices[tick] : number);
    }
    put_centred(canvas, box.left + box.width / 2, foot + 2, param->name);
}

static Vec2 place_point(const Chart *chart, const Layout *layout, int point, double errors) {
    const ChartPoint *at = &chart->points[point];
    return place(layout, sweep_value(chart->sweep, point, 0), at->value + errors * at->error);
}

/* The point of the same curve that lies next to the right, however the list was ordered; or -1. */
static int point_after(const Sweep *sweep, int point) {
    const SweepAxis *axis = &sweep->axes[0];
    const int curves = chart_curves(sweep);
    const double here = axis->values[point / curves];
    int next = -1;
    for (int i = 0; i < axis->count; i++)
        if (axis->values[i] > here && (next < 0 || axis->values[i] < axis->values[next])) next = i;
    return next < 0 ? -1 : next * curves + point % curves;
}

static void draw_lines(const Chart *chart, const Layout *layout, Canvas *canvas) {
    const SweepAxis *axis = &chart->sweep->axes[0];
    if (axis->param->type == PARAM_CHOICE || axis->count > layout->box.width) return;
    const bool unicode = canvas->unicode;
    canvas->unicode = chart->braille;
    for (int point = 0; point < chart->sweep->points; point++) {
        const int next = point_after(chart->sweep, point);
        if (next >= 0)
            plot_line(canvas, layout->box, place_point(chart, layout, point, 0),
                      place_point(chart, layout, next, 0), '.', INK_PLAIN);
    }
    canvas->unicode = unicode;
}

static uint32_t mark_of(const Sweep *sweep, int point) {
    return chart_curves(sweep) == 1 ? 'o' : (uint32_t)('A' + point % chart_curves(sweep));
}

static void draw_points(const Chart *chart, const Layout *layout, Canvas *canvas) {
    for (int point = 0; point < chart->sweep->points; point++) {
        const Vec2 top = place_point(chart, layout, point, 1);
        for (int row = (int)top.y; row <= (int)place_point(chart, layout, point, -1).y; row++)
            canvas_text(canvas, (int)top.x, row, INK_PLAIN, "│");
    }
    for (int point = 0; point < chart->sweep->points; point++) {
        const Vec2 at = place_point(chart, layout, point, 0);
        const uint32_t mark = mark_of(chart->sweep, point);
        const uint32_t under = canvas_get(canvas, (int)at.x, (int)at.y).glyph;
        const bool shared = under == SHARED_MARK || (under >= 'A' && under <= 'Z' && under != mark);
        plot_cell(canvas, layout->box, at,
                  cell_of(shared ? SHARED_MARK : mark, INK_PLAIN, URGENCY_NORMAL));
    }
}

static void draw_key(const Sweep *sweep, int top, Canvas *canvas) {
    for (int curve = 0; curve < chart_curves(sweep); curve++) {
        int column = canvas_printf(canvas, MARGIN + 2, top + curve, INK_PLAIN, "%c ",
                                   (char)mark_of(sweep, curve));
        for (int axis = 1; axis < sweep->axis_count; axis++)
            column = canvas_printf(canvas, column, top + curve, INK_PLAIN, " %s=%s",
                                   sweep->axes[axis].param->name,
                                   sweep_value_text(sweep, curve, axis).text);
    }
    canvas_printf(canvas, MARGIN + 2, top + chart_curves(sweep), INK_PLAIN, "%c  more than one",
                  SHARED_MARK);
}

bool chart_draw(const Chart *chart, Canvas *canvas, Error *error) {
    const Layout layout = lay_out(chart);
    const int height = layout.box.height + ROWS_ROUND_PLOT;
    const int key_rows = chart_curves(chart->sweep) > 1 ? chart_curves(chart->sweep) + 1 : 0;
    if (!canvas_resize(canvas, WIDTH, height + key_rows, error)) return false;
    draw_axes(chart, &layout, canvas);
    draw_lines(chart, &layout, canvas);
    draw_points(chart, &layout, canvas);
    if (key_rows > 0) draw_key(chart->sweep, height, canvas);
    return true;
}
