/* Shares the window out between the bars, the screen on view and whatever lies over it. */
#include "state.h"

enum { FEWEST_COLUMNS = 40, FEWEST_ROWS = 12, NARROWEST_BESIDE_PANEL = 16 };

static void draw_too_small(Canvas *canvas) {
    const Box all = canvas_box(canvas);
    widget_paragraph(canvas, all, INK_STRONG,
                     all.width * all.height < 60
                         ? "too small"
                         : label_of("This window is too small: drover needs %dx%d. q quits.",
                                    FEWEST_COLUMNS, FEWEST_ROWS)
                               .text);
}

static void draw_screen(Ui *ui, Canvas *canvas, Box box) {
    if (game_screen(ui->game) == SCREEN_FIELD)
        field_draw(ui, canvas, box);
    else
        engine_screen_draw(ui, canvas, box);
}

static void draw_with_bars(Ui *ui, Canvas *canvas) {
    const Box body = box_inset(canvas_box(canvas), 0, 1);
    Box screen = body;
    if (ui->panel == PANEL_TUNING) screen.width -= tuning_width(body.width);
    if (screen.width >= NARROWEST_BESIDE_PANEL) draw_screen(ui, canvas, screen);

    if (ui->panel == PANEL_TUNING)
        tuning_draw(ui, canvas,
                    (Box){screen.width, body.top, body.width - screen.width, body.height});
    else if (ui->panel == PANEL_HELP)
        help_draw(ui, canvas, body);
    else if (ui->panel == PANEL_MENU)
        menu_draw(ui, canvas, body);
    else if (outcome_is_shown(ui))
        outcome_draw(ui, canvas, body);
    notice_draw(ui, canvas, screen.width >= FEWEST_COLUMNS ? screen : body);
    status_draw(ui, canvas, (Box){1, 0, body.width - 2, 1});
    key_bar_draw(ui, canvas, (Box){1, canvas->height - 1, body.width - 2, 1});
}

void ui_draw(Ui *ui, Canvas *canvas, const LinkReport *link) {
    ui->link = *link;
    ui->hotspot_count = 0;
    ui->unicode = canvas->unicode;
    canvas->unicode = ui->unicode && ui->glyphs != GLYPHS_ASCII;
    canvas_clear(canvas);
    if (ui->options.screensaver)
        draw_screen(ui, canvas, canvas_box(canvas));
    else if (canvas->width < FEWEST_COLUMNS || canvas->height < FEWEST_ROWS)
        draw_too_small(canvas);
    else
        draw_with_bars(ui, canvas);
    canvas->unicode = ui->unicode;
}
