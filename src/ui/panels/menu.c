/* The menu of built-in scenes. */
#include <string.h>

#include "list.h"

enum { ENTRIES_MAX = 64, MENU_WIDTH = 84, NAME_WIDTH = 12, BEST_WIDTH = 7 };

typedef struct {
    List list;
    Box frame;
    CatalogEntry entries[ENTRIES_MAX];
} Menu;

static void fill(void *self, Context *context) {
    Menu *menu = self;
    List *list = &menu->list;
    list->chosen = 0;
    for (list->count = 0; list->count < ENTRIES_MAX; list->count++) {
        CatalogEntry *entry = &menu->entries[list->count];
        if (!catalog_entry(list->count, context->options.live, entry)) break;
        if (strcmp(entry->name, game_scene(context->game)->name) == 0) list->chosen = list->count;
    }
}

static void open_chosen(KeyPress press) {
    const Menu *menu = press.self;
    if (menu->list.count > 0) context_open(press.context, menu->entries[menu->list.chosen].name);
}

/* A row's hotspot is its index plus one. */
static void point(void *self, Context *context, const Event *event, const Hotspot *hotspot) {
    Menu *menu = self;
    list_scroll(&menu->list, event);
    if (hotspot->part == 0 || (event->kind != EVENT_MOVE && event->kind != EVENT_PRESS)) return;
    menu->list.chosen = hotspot->part - 1;
    if (event->kind == EVENT_PRESS) open_chosen((KeyPress){menu, .context = context});
}

static void lay_out(void *self, Context *context, Box *room) {
    (void)context;
    Menu *menu = self;
    menu->frame = box_centered(*room, MENU_WIDTH, menu->list.count + 2);
    list_fit(&menu->list, menu->frame.height - 2);
}

static void draw_entry(const CatalogEntry *entry, Canvas *canvas, Box row, bool chosen) {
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

static void draw(const void *self, const Context *context, Frame *frame) {
    (void)context;
    const Menu *menu = self;
    const Box inner = box_inset(menu->frame, 1, 1);
    widget_frame(frame->canvas, menu->frame, "scenes");
    frame_add_region(frame, menu->frame, 0);
    for (int i = 0; i < menu->list.visible; i++) {
        const Box row = {inner.left, inner.top + i, inner.width, 1};
        const int index = menu->list.first + i;
        draw_entry(&menu->entries[index], frame->canvas, row, index == menu->list.chosen);
        frame_add_region(frame, row, index + 1);
    }
    list_draw_more(&menu->list, frame->canvas, menu->frame);
}

static const KeyRow KEYS[] = {
    LIST_KEYS("choose", 30),
    {{INPUT_ENTER}, open_chosen, .bar = {"enter", "open", 30, 30}},
    CLOSE_KEY,
};

const View MENU_PANEL = {.kind = VIEW_MODAL_PANEL,
                         .size = sizeof(Menu),
                         .keys = KEY_TABLE(KEYS),
                         .open = fill,
                         .point = point,
                         .lay_out = lay_out,
                         .draw = draw};
