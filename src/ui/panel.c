/* What the help, the menu and the tuning panel share: opening, and moving through a list. */
#include "state.h"

enum { PAGE = 8, BEYOND_ANY_LIST = 1000 };

void panel_toggle(Ui *ui, Panel panel) {
    ui->panel = ui->panel == panel ? PANEL_NONE : panel;
    pointer_let_go(ui);
    pointer_end_visit(ui);
    ui->cursors[PANEL_HELP] = (Cursor){0};
    if (ui->panel == PANEL_MENU) menu_fill(ui);
}

static int row_count(const Ui *ui) {
    return ui->panel == PANEL_MENU     ? ui->menu_count
           : ui->panel == PANEL_TUNING ? tuning_count(ui)
                                       : BEYOND_ANY_LIST;
}

void panel_choose(Ui *ui, int key) {
    const int rows = key == INPUT_HOME        ? -BEYOND_ANY_LIST
                     : key == INPUT_END       ? BEYOND_ANY_LIST
                     : key == INPUT_PAGE_UP   ? -PAGE
                     : key == INPUT_PAGE_DOWN ? PAGE
                                              : (int)key_direction(key).y;
    Cursor *cursor = &ui->cursors[ui->panel];
    cursor->chosen = clamp_int(cursor->chosen + rows, 0, row_count(ui) - 1);
}

void cursor_settle(Cursor *cursor, int count, int visible) {
    cursor->chosen = clamp_int(cursor->chosen, 0, count - 1);
    cursor->first = clamp_int(cursor->first, cursor->chosen - visible + 1, cursor->chosen);
    cursor->first = clamp_int(cursor->first, 0, count - visible);
}

void cursor_draw_more(const Cursor *cursor, Canvas *canvas, Box frame, int count, int visible) {
    const int column = frame.left + frame.width - 10;
    if (cursor->first > 0) canvas_text(canvas, column, frame.top, INK_KEY, " ↑ more ");
    if (cursor->first + visible < count)
        canvas_text(canvas, column, frame.top + frame.height - 1, INK_KEY, " ↓ more ");
}
