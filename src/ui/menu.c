/* The menu of built-in scenes. */
#include "state.h"

#include <string.h>

enum { MENU_WIDTH = 84, NAME_WIDTH = 12, BEST_WIDTH = 7 };

static bool load_entry(MenuEntry *entry, const char *name, bool with_best) {
    Scene scene;
    Error error;
    if (!scene_load(&scene, &(SceneRequest){.name = name}, &error)) return false;
    *entry = (MenuEntry){.herding = scene.shapes.has_pen && scene.screen == SCREEN_FIELD};
    memcpy(entry->name, scene.name, sizeof entry->name);
    memcpy(entry->about, scene.about, sizeof entry->about);
    scene_free(&scene);
    if (entry->herding && with_best && !scores_best(SCORE_TIME, name, &entry->best, &error))
        entry->best.exists = false;
    return true;
}

static int current_entry(const Ui *ui) {
    for (int i = 0; i < ui->menu_count; i++)
        if (strcmp(ui->menu[i].name, game_scene(ui->game)->name) == 0) return i;
    return -1;
}

void menu_fill(Ui *ui) {
    ui->menu_count = 0;
    for (int i = 0; scene_builtin_name(i) && ui->menu_count < MENU_MAX; i++)
        ui->menu_count +=
            load_entry(&ui->menu[ui->menu_count], scene_builtin_name(i), ui->options.live);
    ui->cursors[PANEL_MENU].chosen = max_int(0, current_entry(ui));
}

const char *menu_next_level(const Ui *ui) {
    const int next = current_entry(ui) + 1;
    return next > 0 && next < ui->menu_count && ui->menu[next].herding ? ui->menu[next].name : NULL;
}

void menu_open_chosen(Ui *ui) {
    if (ui->menu_count > 0) ui_open(ui, ui->menu[ui->cursors[PANEL_MENU].chosen].name);
}

static void draw_entry(const MenuEntry *entry, Canvas *canvas, Box row, bool chosen) {
    const Ink ink = chosen ? INK_CHOSEN : INK_PLAIN;
    const int best_width = entry->best.exists ? BEST_WIDTH : 0;
    canvas_fill(canvas, row, cell_of(' ', ink, URGENCY_NORMAL));
    canvas_text(canvas, row.left, row.top, chosen ? ink : INK_KEY, chosen ? "▸" : " ");
    canvas_text(canvas, row.left + 1, row.top, chosen ? ink : INK_KEY, entry->name);
    canvas_text(canvas, row.left + 1 + NAME_WIDTH, row.top, ink,
                label_clipped(entry->about, row.width - 1 - NAME_WIDTH - best_width).text);
    if (entry->best.exists)
        canvas_printf(canvas, row.left + row.width - BEST_WIDTH, row.top, chosen ? ink : INK_GOOD,
                      "%*s", BEST_WIDTH, label_stopwatch(entry->best.value).text);
}

void menu_draw(Ui *ui, Canvas *canvas, Box within) {
    const Box frame = box_centered(within, MENU_WIDTH, ui->menu_count + 2);
    const Box inner = box_inset(frame, 1, 1);
    Cursor *cursor = &ui->cursors[PANEL_MENU];
    cursor_settle(cursor, ui->menu_count, inner.height);
    widget_frame(canvas, frame, "scenes");
    hotspot_add(ui, frame, HOT_NOTHING, 0);
    for (int i = 0; i < inner.height; i++) {
        const Box row = {inner.left, inner.top + i, inner.width, 1};
        const int index = cursor->first + i;
        draw_entry(&ui->menu[index], canvas, row, index == cursor->chosen);
        hotspot_add(ui, row, HOT_ROW, index);
    }
    cursor_draw_more(cursor, canvas, frame, ui->menu_count, inner.height);
}
