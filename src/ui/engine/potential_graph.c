/* Engine 4's well is a fortieth of the height of the hill that it sits on, so on a linear scale it
 * would vanish between two rows. Heights near a shallow valley's floor are therefore stretched, by
 * asinh. That never changes which way is downhill, and downhill is what the graph is for. */
#include "potential_graph.h"

#include "drover/canvas/plot.h"
#include "drover/canvas/widgets.h"
#include "drover/engine/potential.h"

enum { SAMPLES = 301, LESS = 0, MORE = 1, HERE = 2, CURVES = 3 };

#define WELL_SHARE 0.22 /* of the graph's height, that a well should get */
#define ENGINE_GRAPH_TOP 15.0
#define LEAST_SPAN 2.5
#define VALLEY_SHARE 0.38

/* Of the hill. Shallower wells get less, so that they grow in gently. */
#define BARELY_A_WELL 0.002

typedef struct {
    double low, high; /* of what must be shown */
    double floor;     /* of the valley */
    double knee;      /* heights further than this from it are compressed */
} Scale;

typedef struct {
    const double *heights;
    const Scale *scale;
    int width;
} Landscape;

Ink temperature_ink(const Engine *engine, double temperature) {
    if (temperature > engine->rules.damage_threshold) return INK_DANGER;
    return temperature < engine->rules.ignition_threshold ? INK_COLD : INK_GOOD;
}

static double scale_share(const Scale *scale, double height) {
    const double bottom = asinh((scale->low - scale->floor) / scale->knee);
    const double top = asinh((scale->high - scale->floor) / scale->knee);
    return (asinh((height - scale->floor) / scale->knee) - bottom) / (top - bottom);
}

static double height_at(const double *heights, double temperature) {
    const double at = clamp_double(temperature / ENGINE_GRAPH_TOP, 0, 1) * (SAMPLES - 1);
    const int i = min_int((int)at, SAMPLES - 2);
    return heights[i] + (heights[i + 1] - heights[i]) * (at - i);
}

/* Stretches round the first valley beyond a peak, until it has its share of the height. One that
 * rises to the graph's edge is the whole game, and gets more than one on top of a hill. */
static void magnify_valley(Scale *scale, const double *heights, const Balance *balances,
                           int count) {
    int valley = 1;
    while (valley < count && !balances[valley].stable) valley++;
    if (valley >= count) return;
    const bool on_hill = valley + 1 < count;
    const double rim =
        fmin(height_at(heights, balances[valley - 1].temperature),
             height_at(heights, on_hill ? balances[valley + 1].temperature : ENGINE_GRAPH_TOP));
    scale->floor = height_at(heights, balances[valley].temperature);

    const double span = scale->high - scale->low, depth = (rim - scale->floor) / span;
    const double wanted = on_hill ? WELL_SHARE * fmin(1, depth / BARELY_A_WELL)
                                  : VALLEY_SHARE * fmin(1, cbrt(depth / VALLEY_SHARE));
    while (scale->knee > span * BARELY_A_WELL * 2 &&
           scale_share(scale, rim) - scale_share(scale, scale->floor) < wanted)
        scale->knee *= 0.95;
}

/* It takes in the floor of the valley that more fuel would make, as that is where to look. */
static Scale linear_scale(const double *heights, const double *with_more_fuel) {
    Scale scale = {0};
    for (int i = 0; i < SAMPLES; i++) {
        scale.low = fmin(scale.low, fmin(heights[i], with_more_fuel[i]));
        scale.high = fmax(scale.high, heights[i]);
    }
    /* A margin for the dotted curves, which are all there is to see if the landscape is level. */
    const double span = scale.high - scale.low, lacking = fmax(0, LEAST_SPAN - span) / 2;
    const double margin = 0.04 * span + lacking;
    scale.low -= 0.01 * span + lacking;
    scale.high += margin;
    scale.knee = 4 * (scale.high - scale.low);
    return scale;
}

static float landscape_height(const void *context, float across) {
    const Landscape *landscape = context;
    const double temperature = (across - 0.5) / (landscape->width - 1) * ENGINE_GRAPH_TOP;
    return (float)scale_share(landscape->scale, height_at(landscape->heights, temperature));
}

static int column_of(Box box, double temperature) {
    return box.left +
           (int)lround(clamp_double(temperature / ENGINE_GRAPH_TOP, 0, 1) * (box.width - 1));
}

static double temperature_of(Box box, int column) {
    return (double)(column - box.left) / (box.width - 1) * ENGINE_GRAPH_TOP;
}

/* Only where it has blank cells to stand in, so that labels never run together. */
static void put_label(Canvas *canvas, Box box, double temperature, Ink ink, Label label) {
    const int width = canvas_text_width(label.text), row = box.top + box.height + 1;
    const int left =
        clamp_int(column_of(box, temperature) - width / 2, box.left, box.left + box.width - width);
    for (int column = left - 1; column <= left + width; column++)
        if (box_contains((Box){box.left, row, box.width, 1}, column, row) &&
            canvas_get(canvas, column, row).glyph != ' ')
            return;
    canvas_text(canvas, left, row, ink, label.text);
}

static void draw_axis(Canvas *canvas, Box box, const Engine *engine) {
    const double cold = engine->rules.ignition_threshold, hot = engine->rules.damage_threshold;
    const int row = box.top + box.height;
    for (int column = box.left; column < box.left + box.width; column++) {
        const Ink ink = temperature_ink(engine, temperature_of(box, column));
        const uint32_t glyph = ink == INK_COLD ? '~' : ink == INK_DANGER ? '!' : '-';
        canvas_put(canvas, column, row,
                   cell_of(glyph, ink == INK_GOOD ? INK_FAINT : ink, URGENCY_NORMAL));
    }
    const double ticks[] = {cold, hot, 0, ENGINE_GRAPH_TOP};
    for (int i = 0; i < LENGTH(ticks); i++) {
        if (ticks[i] > ENGINE_GRAPH_TOP) continue;
        canvas_put(canvas, column_of(box, ticks[i]), row, cell_of('+', INK_PLAIN, URGENCY_NORMAL));
        put_label(canvas, box, ticks[i], INK_PLAIN, label_of("%.3g", ticks[i]));
        if (i < 2)
            canvas_fill(canvas, (Box){column_of(box, ticks[i]), box.top, 1, box.height},
                        cell_of('|', i == 0 ? INK_COLD : (Ink)INK_HUE, URGENCY_NORMAL));
    }
    put_label(canvas, box, fmin(cold, ENGINE_GRAPH_TOP) / 2, INK_COLD, label_of("cold"));
    if (hot < ENGINE_GRAPH_TOP)
        put_label(canvas, box, (hot + ENGINE_GRAPH_TOP) / 2, INK_DANGER, label_of("damage"));
    put_label(canvas, box, (cold + fmin(hot, ENGINE_GRAPH_TOP)) / 2, INK_FAINT,
              label_of("temperature"));
}

static void draw_legend(Canvas *canvas, Box row) {
    static const struct {
        const char *mark, *meaning;
        Ink ink;
        int rank;
    } entries[] = {{"O", "now", INK_STRONG, 5},
                   {"v", "stable", INK_GOOD, 4},
                   {"^", "unstable", INK_WARNING, 3},
                   {".", "less fuel", INK_FAINT, 2},
                   {":", "more fuel", INK_FAINT, 1}};
    Strip strip = {0};
    strip_item(&strip, 6);
    strip_span(&strip, INK_PLAIN,
               label_of(row.width >= 85 ? "potential: the ball rolls downhill" : "potential"));
    for (int i = 0; i < LENGTH(entries); i++) {
        strip_item(&strip, entries[i].rank)->at_right = true;
        strip_span(&strip, entries[i].ink, label_of("%s", entries[i].mark));
        strip_span(&strip, INK_FAINT, label_of("%s", entries[i].meaning));
    }
    strip_draw(&strip, canvas, row);
}

static void draw_ball(Canvas *canvas, Box box, Curve curve, const Engine *engine) {
    const int column = column_of(box, engine->temperature);
    const float row = curve_row(curve, box, (float)(column - box.left) + 0.5f) - 0.5f;
    const Ink ink = temperature_ink(engine, engine->temperature);
    canvas_put(canvas, column,
               (int)clamp_float(row, (float)box.top, (float)(box.top + box.height - 1)),
               cell_of('O', ink == INK_COLD ? INK_KEY : ink, URGENCY_FIRST));
}

void potential_graph_draw(Canvas *canvas, Box box, const Engine *engine, bool braille) {
    const double fuel = engine->rules.fuel;
    const double fuels[CURVES] = {
        [LESS] = fuel - ENGINE_FUEL_MARGIN, [MORE] = fuel + ENGINE_FUEL_MARGIN, [HERE] = fuel};
    double heights[CURVES][SAMPLES];
    for (int i = 0; i < CURVES; i++) potential_sample(engine, fuels[i], heights[i], SAMPLES);
    Balance balances[BALANCES_MAX];
    const int balance_count = potential_balances(engine, fuel, balances);
    Scale scale = linear_scale(heights[HERE], heights[MORE]);
    magnify_valley(&scale, heights[HERE], balances, balance_count);

    draw_legend(canvas, (Box){box.left, box.top, box.width, 1});
    const Box plot = {box.left, box.top + 1, box.width, box.height - GRAPH_ROWS_BESIDE_CURVE};
    draw_axis(canvas, plot, engine);
    Landscape landscape = {NULL, &scale, plot.width};
    const Curve curve = {landscape_height, &landscape};
    const Stroke strokes[CURVES] = {STROKE_DOTS, STROKE_COLONS,
                                    braille ? STROKE_BRAILLE : STROKE_LINE};
    for (int i = 0; i < CURVES; i++) {
        landscape.heights = heights[i];
        plot_curve(canvas, plot, curve, strokes[i], i == HERE ? INK_STRONG : INK_FAINT);
    }
    for (int i = 0; i < balance_count; i++)
        canvas_text(canvas, column_of(plot, balances[i].temperature), plot.top + plot.height,
                    balances[i].stable ? INK_GOOD : INK_WARNING, balances[i].stable ? "v" : "^");
    draw_ball(canvas, plot, curve, engine);
}
