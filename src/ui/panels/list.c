#include "list.h"

void list_move(List *list, int rows) {
    list->chosen = clamp_int(list->chosen + rows, 0, list->count - 1);
}

void list_scroll(List *list, const Event *event) {
    list_move(list, -event_wheel(event));
}

void list_fit(List *list, int room) {
    list_move(list, 0);
    list->visible = min_int(list->count, room);
    list->first = clamp_int(list->first, list->chosen - list->visible + 1, list->chosen);
    list->first = clamp_int(list->first, 0, list->count - list->visible);
}

void list_draw_more(const List *list, Canvas *canvas, Box frame) {
    const int column = frame.left + frame.width - 10;
    if (list->first > 0) canvas_text(canvas, column, frame.top, INK_KEY, " ↑ more ");
    if (list->first + list->visible < list->count)
        canvas_text(canvas, column, frame.top + frame.height - 1, INK_KEY, " ↓ more ");
}

void list_move_by_key(KeyPress press) {
    list_move(press.self, press.argument.number);
}
