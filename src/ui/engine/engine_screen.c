/* The engine screen: what the engine is, its gauge, its potential and its past. Its state
 * is the box that it is given. */
#include "controls.h"
#include "drover/engine/equation.h"
#include "potential_graph.h"
#include "ui/bars.h"

enum { GAUGE_WIDTH = 11, FEWEST_GRAPH_ROWS = 11, WIDEST = 160 };

/* Returns the rows taken: none, if it would be cut short. */
static int draw_whole(Canvas *canvas, Box box, Ink ink, const char *text) {
    const int rows = widget_paragraph(canvas, (Box){.width = box.width}, ink, text);
    return rows <= box.height ? widget_paragraph(canvas, box, ink, text) : 0;
}

static int draw_description(Canvas *canvas, Box box, const Engine *engine) {
    const EngineKind *kind = engine_kind(engine->rules.number);
    const int equation = draw_whole(canvas, box, INK_FAINT, equation_shown(engine).text);
    const Box rest = {box.left, box.top + equation, box.width, box.height - equation};
    return equation + draw_whole(canvas, rest, INK_PLAIN, kind->lesson);
}

/* The glyph of a cell in a column that is `filled` cells high from this one's foot. */
static uint32_t level_glyph(const Canvas *canvas, double filled) {
    if (!canvas->unicode)
        return filled >= 0.75 ? '#' : filled >= 0.4 ? '=' : filled > 0.05 ? '_' : ' ';
    return u" ▁▂▃▄▅▆▇█"[(int)clamp_double(filled * 8 + 0.5, 0, 8)];
}

static void draw_gauge(Canvas *canvas, Box box, const Engine *engine) {
    const double degrees_a_row = engine_graph_top(&engine->rules) / box.height;
    const int foot = box.top + box.height - 1;
    canvas_text(canvas, box.left + 2, box.top - 1, INK_PLAIN, "degrees");
    for (int i = 0; i < box.height; i++) {
        const Ink zone = temperature_ink(engine, (i + 0.5) * degrees_a_row);
        const uint32_t glyph = level_glyph(canvas, engine->temperature / degrees_a_row - i);
        canvas_text(canvas, box.left + 3, foot - i, INK_FAINT, "│   │");
        canvas_fill(canvas, (Box){box.left + 4, foot - i, 3, 1},
                    cell_of(glyph, temperature_ink(engine, engine->temperature), URGENCY_NORMAL));
        if (zone != INK_GOOD)
            canvas_text(canvas, box.left + 8, foot - i, zone, zone == INK_COLD ? "~" : "!");
    }
    const double marks[] = {engine->rules.ignition_threshold, 0, engine_graph_top(&engine->rules),
                            engine->rules.damage_threshold};
    for (int i = 0; i < LENGTH(marks); i++) {
        if (marks[i] > engine_graph_top(&engine->rules)) continue;
        const int row = foot - clamp_int((int)(marks[i] / degrees_a_row), 0, box.height - 1);
        canvas_printf(canvas, box.left, row, INK_PLAIN, marks[i] < 10 ? "%3.2g" : "%3.0f",
                      marks[i]);
        canvas_text(canvas, box.left + 3, row, INK_FAINT, "┤");
    }
}

static void draw_history(const Context *context, Canvas *canvas, Box box) {
    const History *history = &context->state->monitor.temperature;
    const Engine *engine = game_engine(context->game);
    const int stride = box.width > 100 ? 2 : 4;
    for (int i = 0; i < box.width; i++) {
        /* Counted from a fixed beat, so that the past moves along without rippling. */
        const int age = i == 0 ? 0 : (history->next + stride - 1) % stride + (i - 1) * stride;
        const double temperature = history_at(history, (float)age);
        const int column = box.left + box.width - 1 - i, foot = box.top + box.height - 1;
        canvas_put(canvas, column, foot, cell_of(u'·', INK_FAINT, URGENCY_DETAIL));
        for (int row = 0; row < box.height && !isnan(temperature); row++) {
            const double filled =
                fmax(temperature / engine_graph_top(&engine->rules) * box.height, 0.1) - row;
            canvas_put(canvas, column, foot - row,
                       cell_of(level_glyph(canvas, filled), temperature_ink(engine, temperature),
                               URGENCY_DETAIL));
        }
    }
    canvas_printf(canvas, box.left - GAUGE_WIDTH + 1, box.top + box.height - 1, INK_FAINT,
                  "last %.0f s", box.width * stride * HISTORY_INTERVAL);
}

static void lay_out(void *self, Context *context, Box *room) {
    (void)context;
    *(Box *)self = box_centered(*room, min_int(room->width - 2, WIDEST), room->height);
}

static void draw(const void *self, const Context *context, Frame *frame) {
    const Engine *engine = game_engine(context->game);
    Canvas *canvas = frame->canvas;
    Box box = *(const Box *)self;
    if (box.width < 2 * GAUGE_WIDTH || box.height < CONTROL_ROWS + GRAPH_ROWS_BESIDE_CURVE + 2)
        return;
    box.height -= CONTROL_ROWS;
    controls_draw(engine, frame, (Box){box.left, box.top + box.height, box.width, CONTROL_ROWS});

    if (box.height >= FEWEST_GRAPH_ROWS + 2) {
        const Box text = {box.left, box.top, box.width, box.height - FEWEST_GRAPH_ROWS};
        const int rows = draw_description(canvas, text, engine) + (box.height > 24);
        box.top += rows;
        box.height -= rows;
    }
    Box graph = {box.left + GAUGE_WIDTH, box.top, box.width - GAUGE_WIDTH, box.height};
    const int history_rows = box.height >= FEWEST_GRAPH_ROWS + 2 ? max_int(2, box.height / 8) : 0;
    graph.height -= history_rows;
    if (history_rows > 0)
        draw_history(context, canvas,
                     (Box){graph.left, graph.top + graph.height, graph.width, history_rows});
    draw_gauge(canvas, (Box){box.left, box.top + 1, GAUGE_WIDTH, graph.height - 1}, engine);
    potential_graph_draw(canvas, graph, engine, context_glyphs(context) == GLYPHS_BRAILLE);
}

static void status(const void *self, const Context *context, Strip *strip, int width) {
    (void)self, (void)width;
    const Engine *engine = game_engine(context->game);
    const int number = engine->rules.number;
    const double left = engine_seconds_left(engine);
    const Best best = context->state->results[SCREEN_ENGINE].best;
    status_add(strip, 14, INK_STRONG, label_of("engine %d: %s", number, engine_kind(number)->name));
    if (left >= 0) {
        status_add(strip, 17, left < 10 ? INK_WARNING : INK_STRONG, label_clock(ceil(left)));
        strip_span(strip, INK_FAINT, label_of("left"));
    }
    status_add_named(strip, 18, "energy", label_grouped(engine->energy));
    if (best.exists) status_add_named(strip, 9, "best", label_grouped(best.value));
    status_add(strip, 16, INK_FAINT, label_of("wear"));
    strip_span(strip, engine->wear > 0.5 ? INK_DANGER : INK_PLAIN,
               label_of("%.0f%%", floor(100 * engine->wear)));
    if (game_is_tended(context->game))
        status_add(strip, 20, INK_DOG, label_of("auto"))->at_right = true;
}

static void pick_engine(KeyPress press) {
    context_set(press.context, "engine", press.argument.number);
}

static void toggle_stoker(KeyPress press) {
    context_apply(press.context,
                  (Command){COMMAND_TEND, .value = !game_is_tended(press.context->game)});
}

// clang-format off
#define FINE(steps) controls_fuel_finely, {steps}, .keeps_notice = true
#define COARSE(steps) controls_fuel_coarsely, {steps}, .keeps_notice = true

static const KeyRow KEYS[] = {
    {{INPUT_RIGHT, 'l', '}'}, FINE(1), .help = {"left right", "fuel, finely"}, .bar = {"←→", "fuel", 19, 19}},
    {{INPUT_LEFT, 'h', '{'}, FINE(-1)},
    {{INPUT_UP, 'k', ']', SHIFTED(INPUT_RIGHT)}, COARSE(1), .help = {"up down", "fuel, coarsely; also [ ]"}, .bar = {"↑↓", "coarse", 16, 16}},
    {{INPUT_DOWN, 'j', '[', SHIFTED(INPUT_LEFT)}, COARSE(-1)},
    {{'i'}, controls_ignite, .help = {"i", "ignite"}, .bar = {"i", "ignite", 18, 18}},
    {{'1'}, pick_engine, {1}, .help = {"1-5", "pick the engine"}, .bar = {"1-5", "engine", 15, 15}},
    {{'2'}, pick_engine, .argument = {2}},
    {{'3'}, pick_engine, .argument = {3}},
    {{'4'}, pick_engine, .argument = {4}},
    {{'5'}, pick_engine, .argument = {5}},
    {{'a'}, toggle_stoker, .help = {"a", "automatic stoker"}, .bar = {"a", "auto", 14, 14}},
};
// clang-format on

static const GuideLine GUIDE[] = {{NULL, "How it works"},
                                  {"the ball", "is the heat, and rolls downhill"},
                                  {"fuel", "moves the hills and valleys"},
                                  {"load", "moves them too, on engine 5"},
                                  {"energy", "the score: more when hotter"},
                                  {"wear", "builds in damage; 100% wrecks it"},
                                  {NULL, NULL}};

const View ENGINE_SCREEN = {.kind = VIEW_SCREEN,
                            .screen = SCREEN_ENGINE,
                            .size = sizeof(Box),
                            .keys = KEY_TABLE(KEYS),
                            .title = "The engine: run it as hot as you dare",
                            .guide = GUIDE,
                            .notices_at_top = true, /* its controls are at the foot */

                            .point = controls_point,
                            .lay_out = lay_out,
                            .draw = draw,
                            .status = status};
