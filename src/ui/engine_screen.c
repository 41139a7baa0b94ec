/* The engine screen: what the engine is, its gauge, its potential and its past. */
#include "state.h"

#include "potential_graph.h"

enum { GAUGE_WIDTH = 11, CONTROL_ROWS = 2, FEWEST_GRAPH_ROWS = 11, WIDEST = 160 };

/* Returns the rows taken: none, if it would be cut short. */
static int draw_whole(Canvas *canvas, Box box, Ink ink, const char *text) {
    const int rows = widget_paragraph(canvas, (Box){.width = box.width}, ink, text);
    return rows <= box.height ? widget_paragraph(canvas, box, ink, text) : 0;
}

static int draw_description(Canvas *canvas, Box box, const EngineKind *kind) {
    const int equation = draw_whole(canvas, box, INK_FAINT, kind->equation);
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
    const double degrees_a_row = ENGINE_GRAPH_TOP / box.height;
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
    const double marks[] = {engine->rules.ignition_threshold, 0, ENGINE_GRAPH_TOP,
                            engine->rules.damage_threshold};
    for (int i = 0; i < LENGTH(marks); i++) {
        if (marks[i] > ENGINE_GRAPH_TOP) continue;
        const int row = foot - clamp_int((int)(marks[i] / degrees_a_row), 0, box.height - 1);
        canvas_printf(canvas, box.left, row, INK_PLAIN, marks[i] < 10 ? "%3.2g" : "%3.0f",
                      marks[i]);
        canvas_text(canvas, box.left + 3, row, INK_FAINT, "┤");
    }
}

static void draw_history(const Ui *ui, Canvas *canvas, Box box) {
    const History *history = &ui->temperatures;
    const Engine *engine = game_engine(ui->game);
    const int stride = box.width > 100 ? 2 : 4;
    for (int i = 0; i < box.width; i++) {
        /* Counted from a fixed beat, so that the past moves along without rippling. */
        const int age = i == 0 ? 0 : (history->next + stride - 1) % stride + (i - 1) * stride;
        const double temperature = history_at(history, (float)age);
        const int column = box.left + box.width - 1 - i, foot = box.top + box.height - 1;
        canvas_put(canvas, column, foot, cell_of(u'·', INK_FAINT, URGENCY_DETAIL));
        for (int row = 0; row < box.height && !isnan(temperature); row++) {
            const double filled = fmax(temperature / ENGINE_GRAPH_TOP * box.height, 0.1) - row;
            canvas_put(canvas, column, foot - row,
                       cell_of(level_glyph(canvas, filled), temperature_ink(engine, temperature),
                               URGENCY_DETAIL));
        }
    }
    canvas_printf(canvas, box.left - GAUGE_WIDTH + 1, box.top + box.height - 1, INK_FAINT,
                  "last %.0f s", box.width * stride * HISTORY_INTERVAL);
}

void engine_screen_draw(Ui *ui, Canvas *canvas, Box box) {
    const Engine *engine = game_engine(ui->game);
    box = box_centered(box, min_int(box.width - 2, WIDEST), box.height);
    if (box.width < 2 * GAUGE_WIDTH || box.height < CONTROL_ROWS + GRAPH_ROWS_BESIDE_CURVE + 2)
        return;
    box.height -= CONTROL_ROWS;
    engine_controls_draw(ui, canvas,
                         (Box){box.left, box.top + box.height, box.width, CONTROL_ROWS});

    if (box.height >= FEWEST_GRAPH_ROWS + 2) {
        const Box text = {box.left, box.top, box.width, box.height - FEWEST_GRAPH_ROWS};
        const int rows =
            draw_description(canvas, text, engine_kind(engine->rules.number)) + (box.height > 24);
        box.top += rows;
        box.height -= rows;
    }
    Box graph = {box.left + GAUGE_WIDTH, box.top, box.width - GAUGE_WIDTH, box.height};
    const int history_rows = box.height >= FEWEST_GRAPH_ROWS + 2 ? max_int(2, box.height / 8) : 0;
    graph.height -= history_rows;
    if (history_rows > 0)
        draw_history(ui, canvas,
                     (Box){graph.left, graph.top + graph.height, graph.width, history_rows});
    draw_gauge(canvas, (Box){box.left, box.top + 1, GAUGE_WIDTH, graph.height - 1}, engine);
    potential_graph_draw(canvas, graph, engine, field_glyphs(ui) == GLYPHS_BRAILLE);
}
