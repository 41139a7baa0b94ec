/* A column of the summary, drawn against the first name of a sweep. Each setting of the other names
 * is a curve, marked by a letter. */
#include "batch.h"

#include <stdlib.h>

#include "drover/canvas/plot.h"
#include "output.h"

enum { WIDTH = 79, MARGIN = 10, PLOT_COLUMNS = 61, PLOT_ROWS = 19, MOST_TICKS = 6 };
enum { SHARED_MARK = '*', CURVES_MAX = 26 };
enum { ROWS_ROUND_PLOT = 4 }; /* the title, the axis, its numbers and its name */

/* A range of round numbers, with `intervals` equal steps between its ends. */
typedef struct {
    double low, high;
    int intervals;
} Scale;

typedef struct {
    const Sweep *sweep;
    const Estimate *points; /* one for each of the sweep's */
    Scale x, y;
    Box box;
} Chart;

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

static int count_curves(const Sweep *sweep) {
    return sweep->points / sweep->axes[0].count;
}

static Chart lay_out(const Sweep *sweep, const Estimate *points) {
    const SweepAxis *axis = &sweep->axes[0];
    double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
    for (int i = 0; i < axis->count; i++) {
        left = fmin(left, axis->values[i]);
        right = fmax(right, axis->values[i]);
    }
    for (int i = 0; i < sweep->points; i++) {
        bottom = fmin(bottom, points[i].value - points[i].error);
        top = fmax(top, points[i].value + points[i].error);
    }
    const int last_word = max_int((int)axis->param->max, 1);
    const Scale x = axis->param->type == PARAM_CHOICE ? (Scale){0, last_word, last_word}
                                                      : scale_round(left, right);
    const Scale y = scale_round(bottom, top);
    const Box box = {MARGIN + 2, 1, scale_cells(x, PLOT_COLUMNS), scale_cells(y, PLOT_ROWS)};
    return (Chart){sweep, points, x, y, box};
}

static Vec2 place(const Chart *chart, double x, double y) {
    const Box box = chart->box;
    return vec2((float)box.left + scale_place(chart->x, x, box.width),
                (float)(box.top + box.height) - scale_place(chart->y, y, box.height));
}

static void put_centred(Canvas *canvas, int column, int row, const char *text) {
    canvas_text(canvas, column - canvas_text_width(text) / 2, row, INK_PLAIN, text);
}

static void draw_axes(const Chart *chart, Canvas *canvas) {
    const Box box = chart->box;
    const Param *param = chart->sweep->axes[0].param;
    const int foot = box.top + box.height;
    for (int row = box.top; row < foot; row++) canvas_text(canvas, MARGIN, row, INK_PLAIN, "│");
    for (int column = MARGIN; column <= box.left + box.width; column++)
        canvas_text(canvas, column, foot, INK_PLAIN, column == MARGIN ? "└" : "─");
    for (int tick = 0; tick <= chart->y.intervals; tick++) {
        const double y = scale_tick(chart->y, tick);
        canvas_printf(canvas, 0, (int)place(chart, chart->x.low, y).y, INK_PLAIN, "%*.7g %s",
                      MARGIN - 1, y, canvas->unicode ? "┤" : "+");
    }
    for (int tick = 0; tick <= chart->x.intervals; tick++) {
        const double x = scale_tick(chart->x, tick);
        const int column = (int)place(chart, x, chart->y.low).x;
        char number[32];
        snprintf(number, sizeof number, "%.7g", x);
        canvas_text(canvas, column, foot, INK_PLAIN, canvas->unicode ? "┬" : "+");
        put_centred(canvas, column, foot + 1,
                    param->type == PARAM_CHOICE ? param->choices[tick] : number);
    }
    put_centred(canvas, box.left + box.width / 2, foot + 2, param->name);
}

static Vec2 place_point(const Chart *chart, int point, double errors) {
    const Estimate *at = &chart->points[point];
    return place(chart, sweep_value(chart->sweep, point, 0), at->value + errors * at->error);
}

/* The point of the same curve that lies next to the right, however the list was ordered; or -1. */
static int point_after(const Sweep *sweep, int point) {
    const SweepAxis *axis = &sweep->axes[0];
    const int curves = count_curves(sweep);
    const double here = axis->values[point / curves];
    int next = -1;
    for (int i = 0; i < axis->count; i++)
        if (axis->values[i] > here && (next < 0 || axis->values[i] < axis->values[next])) next = i;
    return next < 0 ? -1 : next * curves + point % curves;
}

static void draw_lines(const Chart *chart, GlyphSet glyphs, Canvas *canvas) {
    const SweepAxis *axis = &chart->sweep->axes[0];
    if (axis->param->type == PARAM_CHOICE || axis->count > chart->box.width) return;
    const bool unicode = canvas->unicode;
    canvas->unicode &= glyphs != GLYPHS_ARROWS; /* the lines are in braille */
    for (int point = 0; point < chart->sweep->points; point++) {
        const int next = point_after(chart->sweep, point);
        if (next >= 0)
            plot_line(canvas, chart->box, place_point(chart, point, 0), place_point(chart, next, 0),
                      '.', INK_PLAIN);
    }
    canvas->unicode = unicode;
}

static uint32_t mark_of(const Sweep *sweep, int point) {
    return count_curves(sweep) == 1 ? 'o' : (uint32_t)('A' + point % count_curves(sweep));
}

static void draw_points(const Chart *chart, Canvas *canvas) {
    for (int point = 0; point < chart->sweep->points; point++) {
        const Vec2 top = place_point(chart, point, 1);
        for (int row = (int)top.y; row <= (int)place_point(chart, point, -1).y; row++)
            canvas_text(canvas, (int)top.x, row, INK_PLAIN, "│");
    }
    for (int point = 0; point < chart->sweep->points; point++) {
        const Vec2 at = place_point(chart, point, 0);
        const uint32_t mark = mark_of(chart->sweep, point);
        const uint32_t under = canvas_get(canvas, (int)at.x, (int)at.y).glyph;
        const bool shared = under == SHARED_MARK || (under >= 'A' && under <= 'Z' && under != mark);
        plot_cell(canvas, chart->box, at,
                  cell_of(shared ? SHARED_MARK : mark, INK_PLAIN, URGENCY_NORMAL));
    }
}

static void draw_key(const Sweep *sweep, int top, Canvas *canvas) {
    for (int curve = 0; curve < count_curves(sweep); curve++) {
        int column = canvas_printf(canvas, MARGIN + 2, top + curve, INK_PLAIN, "%c ",
                                   (char)mark_of(sweep, curve));
        for (int axis = 1; axis < sweep->axis_count; axis++)
            column = canvas_printf(canvas, column, top + curve, INK_PLAIN, " %s=%s",
                                   sweep->axes[axis].param->name,
                                   sweep_value_text(sweep, curve, axis).text);
    }
    canvas_printf(canvas, MARGIN + 2, top + count_curves(sweep), INK_PLAIN, "%c  more than one",
                  SHARED_MARK);
}

static bool print_chart(const Chart *chart, const Options *options, Error *error) {
    const int height = chart->box.height + ROWS_ROUND_PLOT, curves = count_curves(chart->sweep);
    const int key_rows = curves > 1 ? curves + 1 : 0;
    Canvas canvas = {.unicode = output_is_unicode(options->play.glyphs)};
    if (!canvas_resize(&canvas, WIDTH, height + key_rows, error)) return false;
    canvas_text(&canvas, 1, 0, INK_PLAIN, SUMMARY_NAMES[options->plot_column]);
    draw_axes(chart, &canvas);
    draw_lines(chart, options->play.glyphs, &canvas);
    draw_points(chart, &canvas);
    if (key_rows > 0) draw_key(chart->sweep, height, &canvas);
    const bool printed = output_canvas(&canvas, error);
    canvas_free(&canvas);
    return printed;
}

bool batch_plot(Experiment experiment, Error *error) {
    const Sweep *sweep = experiment.sweep;
    if (count_curves(sweep) > CURVES_MAX)
        return error_input(error, "--plot draws at most %d curves, and this sweep has %d",
                           CURVES_MAX, count_curves(sweep));
    experiment.plotted = error_allocate(error, (size_t)sweep->points * sizeof(Estimate), "a plot");
    bool done = experiment.plotted && experiment_run(&experiment, error);
    if (done) {
        const Chart chart = lay_out(sweep, experiment.plotted);
        done = print_chart(&chart, experiment.options, error);
    }
    free(experiment.plotted);
    return done;
}
