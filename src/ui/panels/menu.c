/* The menu of scenes: a column for each group, or in a small window one list that scrolls. */
#include <stdlib.h>
#include <string.h>

#include "drover/game/catalog.h"
#include "list.h"
#include "medals.h"

enum { FOOT_ROWS = 3, MEDAL_COLUMN = 11, MENU_WIDTH = 78, LIST_WIDTH = 60 };

static const char *const GROUP_NAMES[GROUPS] = {"watch", "learn", "herd", "engine"};
static const int COLUMNS[GROUPS + 1] = {0, 18, 31, 54, MENU_WIDTH - 4};

typedef struct {
    List list; /* of entries */
    Catalog catalog;

    Box frame;
    bool side_by_side;
    Spot places[CATALOG_MAX]; /* within the frame, before scrolling */
    List rows;                /* for the scrolling */
} Menu;

static void fill(void *self, Context *context) {
    Menu *menu = self;
    const Game *game = context->game;
    catalog_fill(&menu->catalog, context->options.live);
    menu->list = (List){.count = menu->catalog.count};
    for (int i = 0; i < menu->catalog.count; i++) {
        const CatalogEntry *entry = &menu->catalog.entries[i];
        const bool same_engine = !entry->engine || entry->engine == game_engine(game)->rules.number;
        if (same_engine && builtin_find(entry->scene) == game_scene(game)->builtin)
            menu->list.chosen = i;
    }
}

static void open_chosen(KeyPress press) {
    const Menu *menu = press.self;
    const CatalogEntry *entry = &menu->catalog.entries[menu->list.chosen];
    if (menu->list.count > 0 && context_open(press.context, entry->scene) && entry->engine)
        context_set(press.context, "engine", entry->engine);
}

/* To the entry of the next group that is most nearly level with this one. */
static void change_group(KeyPress press) {
    Menu *menu = press.self;
    const int from = menu->list.chosen;
    const int group =
        ((int)menu->catalog.entries[from].group + press.argument.number + GROUPS) % GROUPS;
    const int row = menu->side_by_side ? menu->places[from].row : 0;
    int least = CATALOG_MAX * 2;
    for (int i = 0; i < menu->list.count; i++) {
        const int distance = abs(menu->places[i].row - row);
        if ((int)menu->catalog.entries[i].group != group || distance >= least) continue;
        least = distance;
        menu->list.chosen = i;
    }
}

/* An entry's hotspot is its index plus one. */
static void point(void *self, Context *context, const Event *event, const Hotspot *hotspot) {
    Menu *menu = self;
    list_scroll(&menu->list, event);
    if (hotspot->part == 0 || (event->kind != EVENT_MOVE && event->kind != EVENT_PRESS)) return;
    menu->list.chosen = hotspot->part - 1;
    if (event->kind == EVENT_PRESS) open_chosen((KeyPress){menu, .context = context});
}

static bool begins_group(const Menu *menu, int index) {
    return index == 0 ||
           menu->catalog.entries[index].group != menu->catalog.entries[index - 1].group;
}

/* Returns the rows that it takes. Each group has a row for its heading. */
static int place_entries(Menu *menu) {
    int row = 0, rows = 0;
    for (int i = 0; i < menu->list.count; i++) {
        if (begins_group(menu, i)) row = menu->side_by_side ? 1 : row + 1;
        menu->places[i] =
            (Spot){menu->side_by_side ? COLUMNS[menu->catalog.entries[i].group] : 0, row++};
        rows = max_int(rows, row);
    }
    return rows;
}

static void lay_out(void *self, Context *context, Box *room) {
    (void)context;
    Menu *menu = self;
    menu->side_by_side = room->width >= MENU_WIDTH;
    menu->rows.count = place_entries(menu);
    menu->frame = box_centered(*room, menu->side_by_side ? MENU_WIDTH : LIST_WIDTH,
                               menu->rows.count + FOOT_ROWS + 2);
    /* The row before the chosen one is brought into sight first, as it may be a heading. */
    for (int above = 1; above >= 0; above--) {
        menu->rows.chosen = menu->places[menu->list.chosen].row - above;
        list_fit(&menu->rows, menu->frame.height - FOOT_ROWS - 2);
    }
}

static Medal medal_held(const CatalogEntry *entry) {
    return entry->best.exists ? medal_for(entry->targets, entry->best.value) : MEDAL_NONE;
}

static void draw_entry(const CatalogEntry *entry, Canvas *canvas, Box row, bool chosen) {
    const Medal medal = medal_held(entry);
    const int end = canvas_printf(canvas, row.left, row.top, chosen ? INK_CHOSEN : INK_PLAIN,
                                  "%s%s ", chosen ? "▸" : " ", entry->name);
    const char *suggestion = medal ? NULL : entry->suggestion;
    if (suggestion)
        canvas_text(canvas, entry->has_record ? row.left + MEDAL_COLUMN : end + 1, row.top,
                    INK_GOOD, suggestion);
    else if (entry->has_record)
        canvas_printf(canvas, row.left + MEDAL_COLUMN, row.top, medal_ink(medal), "%s %s",
                      medal ? "●" : "·", medal_name(medal));
}

static void draw_foot(const CatalogEntry *entry, Canvas *canvas, Box foot) {
    canvas_fill(canvas, (Box){foot.left, foot.top, foot.width, 1},
                cell_of(u'─', INK_FAINT, URGENCY_NORMAL));
    const int rows = widget_paragraph(canvas, (Box){foot.left, foot.top + 1, foot.width, 2},
                                      INK_STRONG, entry->about);
    if (!entry->has_record || rows > 1) return;
    int column = foot.left;
    if (entry->best.exists)
        column = canvas_printf(canvas, column, foot.top + 2, INK_GOOD, "best %s  ",
                               score_label(entry->targets.kind, entry->best.value).text);
    canvas_text(canvas, column, foot.top + 2, INK_FAINT,
                label_clipped(targets_label(entry->targets, medal_held(entry)).text,
                              foot.left + foot.width - column)
                    .text);
}

static void draw(const void *self, const Context *context, Frame *frame) {
    (void)context;
    const Menu *menu = self;
    const Box inner = box_inset(menu->frame, 2, 1);
    const Box shown = {inner.left, inner.top, inner.width, menu->rows.visible};
    widget_frame(frame->canvas, menu->frame, "scenes");
    frame_add_region(frame, menu->frame, 0);
    for (int i = 0; i < menu->list.count; i++) {
        const CatalogEntry *entry = &menu->catalog.entries[i];
        const int width =
            menu->side_by_side ? COLUMNS[entry->group + 1] - COLUMNS[entry->group] : inner.width;
        const Box row = {inner.left + menu->places[i].column,
                         inner.top + menu->places[i].row - menu->rows.first, width, 1};
        if (begins_group(menu, i) && box_contains(shown, row.left, row.top - 1))
            canvas_text(frame->canvas, row.left + 1, row.top - 1, INK_KEY,
                        GROUP_NAMES[entry->group]);
        if (!box_contains(shown, row.left, row.top)) continue;
        draw_entry(entry, frame->canvas, row, i == menu->list.chosen);
        frame_add_region(frame, row, i + 1);
    }
    draw_foot(&menu->catalog.entries[menu->list.chosen], frame->canvas,
              (Box){inner.left, inner.top + shown.height, inner.width, FOOT_ROWS});
    list_draw_more(&menu->rows, frame->canvas, menu->frame);
}

static const KeyRow KEYS[] = {
    LIST_KEYS("choose", 30),
    {{INPUT_RIGHT, 'l'}, change_group, {1}, .bar = {"←→", "group", 28, 28}},
    {{INPUT_LEFT, 'h'}, change_group, .argument = {-1}},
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
