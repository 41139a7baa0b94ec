/* An experiment, printed as the summary table or as a plot of one of its columns. */
#include "batch.h"

#include <stdlib.h>

#include "chart.h"
#include "experiment.h"
#include "output.h"

static void print_header(const Sweep *sweep) {
    char columns[SUMMARY_COLUMNS * sizeof(ColumnName)], *end = columns;
    for (int column = 0; column < SUMMARY_COLUMNS; column++)
        end += sprintf(end, "%s%s", column ? "," : "", summary_column_name(column).text);
    output_header(sweep, columns);
}

static bool print_row(void *context, int point, const Summary *summary, Error *error) {
    const Sweep *sweep = context;
    for (int axis = 0; axis < sweep->axis_count; axis++)
        printf("%s,", sweep_value_text(sweep, point, axis).text);
    output_lines(row_text(summary->columns, SUMMARY_COLUMNS).text);
    return output_flush(error);
}

typedef struct {
    int column;
    ChartPoint *points;
} Plotted;

static bool keep_point(void *context, int point, const Summary *summary, Error *error) {
    (void)error;
    const Plotted *plotted = context;
    const int spread = summary_error_column(plotted->column);
    plotted->points[point] =
        (ChartPoint){summary->columns[plotted->column], spread < 0 ? 0 : summary->columns[spread]};
    return true;
}

static bool print_chart(const Sweep *sweep, const Plotted *plotted, const Options *options,
                        Error *error) {
    const GlyphSet glyphs = options->play.glyphs;
    Canvas canvas = {.unicode = output_is_unicode(glyphs)};
    const ColumnName title = summary_column_name(plotted->column);
    const Chart chart = {sweep, title.text, plotted->points,
                         canvas.unicode && glyphs != GLYPHS_ARROWS};
    const bool done = chart_draw(&chart, &canvas, error) && output_canvas(&canvas, error);
    canvas_free(&canvas);
    return done;
}

static bool plot(Experiment experiment, const Options *options, Error *error) {
    const Sweep *sweep = experiment.sweep;
    if (chart_curves(sweep) > CHART_CURVES_MAX)
        return error_input(error, "--plot draws at most %d curves, and this sweep has %d",
                           CHART_CURVES_MAX, chart_curves(sweep));
    Plotted plotted = {options->plot_column,
                       error_allocate(error, (size_t)sweep->points * sizeof(ChartPoint), "a plot")};
    experiment.sink = keep_point;
    experiment.context = &plotted;
    experiment.needs_grouping = summary_needs_grouping(plotted.column);
    const bool done = plotted.points && experiment_run(&experiment, error) &&
                      print_chart(sweep, &plotted, options, error);
    free(plotted.points);
    return done;
}

bool batch_summary(const Sweep *sweep, const GamePlan *plan, const Options *options, Error *error) {
    const Experiment experiment = {sweep,
                                   *plan,
                                   options,
                                   SCREEN_FIELD,
                                   .sink = print_row,
                                   .context = (void *)sweep,
                                   .needs_grouping = true};
    if (options->task == TASK_PLOT) return plot(experiment, options, error);
    print_header(sweep);
    return output_flush(error) && experiment_run(&experiment, error);
}
