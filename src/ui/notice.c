/* The line of text over the foot of the picture: an answer to a key, or else a newcomer's hint. */
#include "state.h"

#include <stdarg.h>
#include <string.h>

#define NOTICE_SECONDS 2.5
#define SECONDS_A_LETTER 0.04
#define HINT_SECONDS 10.0
#define PATIENT_HINT_SECONDS 30.0

void notice_show(Ui *ui, Ink ink, const char *format, ...) {
    Notice *notice = &ui->notice;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
    notice->ink = ink;
    notice->until = ui->awake + NOTICE_SECONDS + SECONDS_A_LETTER * (double)strlen(notice->text);
}

static bool hides_dog(const Canvas *canvas, Box box) {
    for (int i = 0; i < box.width * box.height; i++)
        if (canvas_get(canvas, box.left + i % box.width, box.top + i / box.width).ink == INK_DOG)
            return true;
    return false;
}

/* At the top it clears the whole width; at the foot only its own, and it makes way for the dog. */
static void draw_text(Canvas *canvas, Box within, bool at_top, Ink ink, const char *text) {
    const int width = min_int(canvas_text_width(text), within.width - 2);
    Box box = {within.left + (within.width - width) / 2, 0, width, 0};
    box.height = min_int(widget_paragraph(canvas, box, ink, text), within.height);
    box.top = within.top + within.height - box.height;
    if (at_top || hides_dog(canvas, box_inset(box, -1, 0))) box.top = within.top;
    const Box cleared =
        at_top ? (Box){within.left, box.top, within.width, box.height} : box_inset(box, -1, 0);
    canvas_fill(canvas, cleared, cell_of(' ', INK_PLAIN, URGENCY_NORMAL));
    widget_paragraph(canvas, box, ink, text);
}

static const char *hint(const Ui *ui) {
    const Scene *scene = game_scene(ui->game);
    const Dog *herd = game_dog(ui->game);
    const bool waiting =
        dog_goal(herd).kind == GOAL_PEN && !ui->has_moved && !dog_is_automatic(herd);
    if (game_field_seconds(ui->game) > (waiting ? PATIENT_HINT_SECONDS : HINT_SECONDS) ||
        game_has_won(ui->game))
        return "";
    if (*scene->hint && scene->screen == SCREEN_FIELD) return scene->hint;
    if (dog_goal(herd).kind != GOAL_PEN)
        return "Press t to tune the rules, or i to look inside one agent.";
    return ui->options.mouse
               ? "Move the dog with the mouse or arrows. Drive the sheep into the pen."
               : "Move the dog with the arrows. Drive the sheep into the pen.";
}

/* The engine screen has its controls at the foot, so there a notice takes the equation's place. */
void notice_draw(const Ui *ui, Canvas *canvas, Box within) {
    const bool field = game_screen(ui->game) == SCREEN_FIELD;
    const bool steam = field && game_scene(ui->game)->steam;
    const bool covered = ui->panel != PANEL_NONE || ui->inspector.open || ui->plotting;
    const char *advice =
        steam && !game_has_won(ui->game) ? engine_advice(game_engine(ui->game)) : "";
    within.height -= steam;
    if (ui->awake < ui->notice.until)
        draw_text(canvas, within, !field, ui->notice.ink, ui->notice.text);
    else if (*advice && !covered)
        draw_text(canvas, within, false, INK_WARNING, advice);
    else if (field && !covered && *hint(ui))
        draw_text(canvas, within, false, INK_STRONG, hint(ui));
}
