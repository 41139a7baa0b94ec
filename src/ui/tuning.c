/* The tuning panel: the parameters of the screen on view that can change in mid-run. */
#include "state.h"

#include <string.h>

#include "drover/game/saving.h"

enum { NAME_WIDTH = 18, VALUE_WIDTH = 7, FOOT_ROWS = 4, SHORT_RANGE_STEPS = 100 };

typedef struct {
    Setting settings[SCENE_SETTINGS_MAX];
    int count;
} Knobs;

typedef struct {
    double low, high;
} Range;

static Knobs knobs_of(const Ui *ui) {
    const SettingGroup group =
        game_screen(ui->game) == SCREEN_FIELD ? SETTING_FIELD : SETTING_ENGINE;
    Knobs knobs = {0};
    const int count = scene_settings(game_scene(ui->game), knobs.settings);
    for (int i = 0; i < count; i++)
        if (knobs.settings[i].group == group && knobs.settings[i].param->step > 0)
            knobs.settings[knobs.count++] = knobs.settings[i];
    return knobs;
}

static Setting chosen_setting(const Ui *ui) {
    const Knobs knobs = knobs_of(ui);
    return knobs.settings[clamp_int(ui->cursors[PANEL_TUNING].chosen, 0, knobs.count - 1)];
}

int tuning_count(const Ui *ui) {
    return knobs_of(ui).count;
}

int tuning_width(int columns) {
    return min_int(columns, columns >= 120 ? 50 : 38);
}

static double default_of(const Ui *ui, Setting setting) {
    if (strcmp(setting.param->name, "fuel") == 0) return game_default_fuel(ui->game);
    return scene_get(game_original(ui->game), setting);
}

/* A range of millions would leave all that is useful in a slider's first cell. Keys go beyond. */
static Range slider_range(const Ui *ui, Setting setting) {
    const Param *param = setting.param;
    if (param->max - param->min <= SHORT_RANGE_STEPS * param->step)
        return (Range){param->min, param->max};
    const double usual = default_of(ui, setting);
    const double reach = fmax(2 * fabs(usual), 20 * param->step);
    return (Range){fmax(param->min, usual - reach), fmin(param->max, usual + reach)};
}

void tuning_adjust(Ui *ui, int steps) {
    const Setting setting = chosen_setting(ui);
    const double value = scene_get(game_scene(ui->game), setting);
    ui_set(ui, setting.param->name, param_stepped(setting.param, value, steps));
}

void tuning_slide(Ui *ui, double share) {
    const Setting setting = chosen_setting(ui);
    const Param *param = setting.param;
    const Range range = slider_range(ui, setting);
    const double usual = default_of(ui, setting),
                 wanted = range.low + share * (range.high - range.low);
    ui_set(ui, param->name,
           param_stepped(param, usual, (int)lround((wanted - usual) / param->step)));
}

void tuning_restore(Ui *ui) {
    const Knobs knobs = knobs_of(ui);
    for (int i = 0; i < knobs.count; i++) {
        const char *name = knobs.settings[i].param->name;
        if (strcmp(name, "engine") != 0 && !ui_set(ui, name, default_of(ui, knobs.settings[i])))
            return;
    }
    notice_show(ui, INK_PLAIN, "Restored the defaults");
}

void tuning_save(Ui *ui) {
    Scene scene = *game_scene(ui->game); /* shares the shapes, which are only read */
    scene.screen = game_screen(ui->game);
    scene.look.palette = ui->palette;
    scene.look.trails = ui->trailing;
    if (ui->glyphs != GLYPHS_AUTO) scene.look.dots = ui->glyphs == GLYPHS_BRAILLE;
    FileName saved;
    Error error;
    if (save_scene(&scene, &saved, &error))
        notice_show(ui, INK_GOOD, "Saved as %s", saved.text);
    else
        notice_show(ui, INK_DANGER, "%s", error.text);
}

static Label value_label(const Param *param, double value) {
    const ParamText exact = param_format(param, value);
    return strlen(exact.text) <= VALUE_WIDTH ? label_of("%s", exact.text) : label_of("%.3g", value);
}

static void draw_knob(Ui *ui, Canvas *canvas, Box row, Setting setting, int index) {
    const bool chosen = index == ui->cursors[PANEL_TUNING].chosen;
    const double value = scene_get(game_scene(ui->game), setting);
    const bool changed = value != default_of(ui, setting);
    const Ink ink = chosen ? INK_CHOSEN : changed ? INK_WARNING : INK_PLAIN;
    const int column = canvas_printf(canvas, row.left, row.top, ink, "%s%-*s%*s ",
                                     chosen    ? "▸"
                                     : changed ? "*"
                                               : " ",
                                     NAME_WIDTH, setting.param->name, VALUE_WIDTH,
                                     value_label(setting.param, value).text);
    const Box slider = {column, row.top, row.left + row.width - column, 1};
    const Range range = slider_range(ui, setting);
    widget_slider(canvas, slider, (value - range.low) / (range.high - range.low),
                  chosen ? INK_KEY : INK_PLAIN);
    hotspot_add(ui, row, HOT_ROW, index);
    hotspot_add(ui, slider, HOT_SETTING, index);
}

static void draw_foot(const Ui *ui, Canvas *canvas, Box box) {
    const Setting setting = chosen_setting(ui);
    const Param *param = setting.param;
    const int rows = widget_paragraph(canvas, box, INK_PLAIN, param->help);
    const Box rest = {box.left, box.top + rows, box.width, box.height - rows};
    widget_paragraph(canvas, rest, INK_FAINT,
                     label_of("%s%s%s; default %s", param_range(param).text,
                              *param->unit ? " " : "", param->unit,
                              value_label(param, default_of(ui, setting)).text)
                         .text);
}

void tuning_draw(Ui *ui, Canvas *canvas, Box box) {
    const Knobs knobs = knobs_of(ui);
    const Box inner = box_inset(box, 1, 1);
    const int visible = min_int(knobs.count, inner.height - FOOT_ROWS - 1);
    Cursor *cursor = &ui->cursors[PANEL_TUNING];
    cursor_settle(cursor, knobs.count, visible);

    const bool field = game_screen(ui->game) == SCREEN_FIELD;
    widget_frame(
        canvas, box,
        label_of("tune %s", field ? game_scene(ui->game)->model->name : "the engine").text);
    hotspot_add(ui, box, HOT_NOTHING, 0);
    for (int i = 0; i < visible; i++)
        draw_knob(ui, canvas, (Box){inner.left, inner.top + i, inner.width, 1},
                  knobs.settings[cursor->first + i], cursor->first + i);
    draw_foot(ui, canvas,
              (Box){inner.left + 1, inner.top + visible + 1, inner.width - 2, FOOT_ROWS});
    cursor_draw_more(cursor, canvas, box, knobs.count, visible);
}
