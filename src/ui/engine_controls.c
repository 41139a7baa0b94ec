/* The engine's readout, warnings, fuel slider and buttons: in full, or in one row on the field. */
#include "state.h"

#include "potential_graph.h"

#define STEADY_RATE 0.05 /* degrees a second */

enum { LOAD_METER_WIDTH = 8, GAUGE_METER_WIDTH = 8, LONGEST_SLIDER = 101 };

static const Param *fuel_param(const Ui *ui) {
    return engine_fuel_param(game_engine(ui->game)->rules.number);
}

void fuel_adjust(Ui *ui, int steps) {
    ui_set(ui, "fuel", param_stepped(fuel_param(ui), game_engine(ui->game)->rules.fuel, steps));
}

void fuel_slide(Ui *ui, double share) {
    const Param *fuel = fuel_param(ui);
    ui_set(ui, "fuel", param_stepped(fuel, 0, (int)lround(share * fuel->max / fuel->step)));
}

const char *engine_advice(const Engine *engine) {
    if (engine->phase == ROUND_WRECKED) return "The engine is beyond repair: r starts again.";
    if (engine->phase == ROUND_FINISHED) return "The round is over: r starts another.";
    if (engine->phase == ROUND_READY) return "Press i to ignite, then stay just under damage.";
    return engine_is_lit(engine) ? "" : "The fire is out: add fuel and press i.";
}

static void add_readout(Strip *strip, const Engine *engine) {
    const double temperature = engine->temperature;
    strip_item(strip, 9);
    strip_span(strip, temperature_ink(engine, temperature),
               label_of(temperature < 1000 ? "%5.2f°" : "%5.0f°", temperature));
}

static void add_warning(Strip *strip, const Engine *engine) {
    strip_item(strip, 8);
    if (engine->phase == ROUND_WRECKED)
        strip_span(strip, INK_DANGER, label_of("WRECKED"));
    else if (engine->temperature > engine->rules.damage_threshold)
        strip_span(strip, INK_DANGER, label_of("DAMAGE!"));
    else if (!engine_is_lit(engine))
        strip_span(strip, INK_KEY, label_of("No ignition"));
}

static void add_load_warning(Strip *strip, const Engine *engine, bool brief) {
    if (engine_load_change_in(engine) < 0 || *engine_advice(engine)) return;
    const bool rising = engine->next_load > engine->load;
    strip_item(strip, 7)->at_right = !brief;
    if (brief)
        strip_span(strip, INK_WARNING, label_of(rising ? "load rising" : "load falling"));
    else
        strip_span(strip, INK_WARNING,
                   label_of("load %s to %.0f%%: %s fuel!", rising ? "rises" : "falls",
                            100 * engine->next_load, rising ? "more" : "less"));
}

static void draw_state(Canvas *canvas, Box row, const Engine *engine) {
    const double rate = engine_rate(engine, engine->temperature, engine->rules.fuel);
    const bool steady = fabs(rate) < STEADY_RATE;
    Strip strip = {0};
    add_readout(&strip, engine);
    strip_item(&strip, 3);
    if (engine_is_lit(engine))
        strip_span(&strip, INK_PLAIN,
                   label_of("%-7s", steady     ? "steady"
                                    : rate > 0 ? "rising"
                                               : "falling"));
    add_warning(&strip, engine);
    strip_item(&strip, 5);
    strip_span(&strip, INK_STRONG, label_of("%s", engine_advice(engine)));
    add_load_warning(&strip, engine, false);
    if (engine->rules.number == ENGINE_WORKHORSE) {
        strip_item(&strip, 4)->at_right = true;
        strip_span(&strip, INK_FAINT, label_of("load"));
        strip_span(&strip, INK_PLAIN, label_meter(engine->load, LOAD_METER_WIDTH));
        strip_span(&strip, INK_PLAIN, label_of("%3.0f%%", 100 * engine->load));
    }
    strip_draw(&strip, canvas, row);
}

/* Returns the column after it. */
static int draw_fuel(Ui *ui, Canvas *canvas, int column, int row, int slider_width) {
    const double fuel = game_engine(ui->game)->rules.fuel;
    const Box slider = {canvas_text(canvas, column, row, INK_FAINT, "fuel "), row, slider_width, 1};
    widget_slider(canvas, slider, fuel / fuel_param(ui)->max, INK_WARNING);
    hotspot_add(ui, slider, HOT_FUEL, 0);
    return canvas_printf(canvas, slider.left + slider.width, row, INK_STRONG, " %.3f", fuel);
}

static int draw_button(Ui *ui, Canvas *canvas, int column, int row, Ink ink, Label label, int key) {
    const int end = canvas_text(canvas, column, row, ink, label.text);
    hotspot_add(ui, (Box){column, row, end - column, 1}, HOT_KEY, key);
    return end;
}

void engine_controls_draw(Ui *ui, Canvas *canvas, Box rows) {
    const Engine *engine = game_engine(ui->game);
    const int row = rows.top + 1;
    const bool with_numbers = rows.width >= 70;
    const int beside_slider =
        canvas_text_width("fuel  0.000  [ Ignite ]") + with_numbers * (2 + 3 * ENGINE_KINDS);
    draw_state(canvas, (Box){rows.left, rows.top, rows.width, 1}, engine);
    if (rows.width < beside_slider + 2) return;

    int column =
        draw_fuel(ui, canvas, rows.left, row, min_int(rows.width - beside_slider, LONGEST_SLIDER));
    column =
        draw_button(ui, canvas, column + 2, row, engine_is_lit(engine) ? INK_PLAIN : INK_CHOSEN,
                    label_of("[ Ignite ]"), 'i') +
        2;
    for (int number = 1; with_numbers && number <= ENGINE_KINDS; number++) {
        const bool current = number == engine->rules.number;
        column = draw_button(ui, canvas, column, row, current ? INK_STRONG : INK_FAINT,
                             label_of(current ? "(%d)" : " %d ", number), '0' + number);
    }
}

void engine_controls_draw_small(Ui *ui, Canvas *canvas, Box row) {
    const Engine *engine = game_engine(ui->game);
    const int column = draw_fuel(ui, canvas, row.left, row.top, row.width / 7) + 2;
    Strip strip = {0};
    add_readout(&strip, engine);
    strip_item(&strip, 4);
    strip_span(&strip, INK_FAINT, label_of("power"));
    strip_span(&strip, temperature_ink(engine, engine->temperature),
               label_meter(engine_power(engine), GAUGE_METER_WIDTH));
    add_warning(&strip, engine);
    add_load_warning(&strip, engine, true);
    strip_item(&strip, 5)->at_right = true;
    strip_span(&strip, engine->wear > 0.5 ? INK_DANGER : INK_FAINT,
               label_of("wear %.0f%%", floor(100 * engine->wear)));
    strip_draw(&strip, canvas,
               (Box){column, row.top, max_int(0, row.left + row.width - column), 1});
}
