/* The help overlay: the keys of the screen on view beside those that work everywhere. */
#include "state.h"

enum { LINES_MAX = 48, OWN_WIDTH = 45, COMMON_WIDTH = 28, OWN_INDENT = 11, COMMON_INDENT = 8 };

typedef struct {
    const char *name, *text; /* a heading has no name, and a blank line neither */
    int column, row, indent;
} HelpLine;

typedef struct {
    HelpLine lines[LINES_MAX];
    int count, rows;
    HelpLine next; /* where the next line goes */
} Page;

static void add_line(Page *page, const char *name, const char *text) {
    if (page->count == LINES_MAX) return;
    page->next.name = name;
    page->next.text = text;
    page->lines[page->count++] = page->next;
    page->rows = max_int(page->rows, ++page->next.row);
}

static void add_keys(Page *page, const char *heading, unsigned places) {
    add_line(page, NULL, heading);
    for (int i = 0; key_row(i); i++) {
        const KeyRow *row = key_row(i);
        if (row->help && key_is_live(row, places)) add_line(page, row->name, row->help);
    }
}

static void add_engine_guide(Page *page) {
    add_line(page, NULL, "");
    add_line(page, NULL, "How it works");
    add_line(page, "the ball", "is the heat, and rolls downhill");
    add_line(page, "fuel", "moves the hills and valleys");
    add_line(page, "load", "moves them too, on engine 5");
    add_line(page, "energy", "the score: more when hotter");
    add_line(page, "wear", "builds in damage; 100% wrecks it");
}

static void add_field_guide(Page *page) {
    add_line(page, "@•  W", "the dog and its nose; a hawk");
    add_line(page, "bold, red", "crowded; scared (or underlined)");
    add_line(page, "o O", "penned: a few, or many");
    add_line(page, "order spin", "polarization and rotation");
}

static Page lay_out(const Ui *ui, bool side_by_side) {
    Page page = {.next = {.column = side_by_side ? OWN_WIDTH : 0, .indent = COMMON_INDENT}};
    add_keys(&page, "Everywhere", ON_ANY);
    page.next = (HelpLine){.row = side_by_side ? 0 : page.rows + 1, .indent = OWN_INDENT};
    if (game_screen(ui->game) == SCREEN_ENGINE) {
        add_keys(&page, "The engine: run it as hot as you dare", ON_ENGINE);
        add_engine_guide(&page);
    } else {
        const bool steam = game_scene(ui->game)->steam;
        add_keys(&page, "The field", steam ? ON_FIELD | ON_STEAM : ON_FIELD);
        add_line(&page, NULL, "");
        add_field_guide(&page);
    }
    return page;
}

void help_draw(Ui *ui, Canvas *canvas, Box within) {
    const bool side_by_side = within.width >= OWN_WIDTH + COMMON_WIDTH + 4;
    const Page page = lay_out(ui, side_by_side);
    const Box frame =
        box_centered(within, OWN_WIDTH + (side_by_side ? COMMON_WIDTH : 0) + 4, page.rows + 2);
    const Box inner = box_inset(frame, 2, 1);
    const int visible = inner.height;
    Cursor *cursor = &ui->cursors[PANEL_HELP];
    cursor->first = cursor->chosen = clamp_int(cursor->chosen, 0, page.rows - visible);

    widget_frame(canvas, frame, "keys");
    hotspot_add(ui, frame, HOT_KEY, INPUT_ESCAPE);
    for (const HelpLine *line = page.lines; line < page.lines + page.count; line++) {
        const int row = line->row - cursor->first, indent = line->name ? line->indent : 0;
        if (row < 0 || row >= visible) continue;
        const int column = inner.left + line->column;
        if (line->name) canvas_text(canvas, column, inner.top + row, INK_KEY, line->name);
        canvas_text(canvas, column + indent, inner.top + row, line->name ? INK_PLAIN : INK_STRONG,
                    label_clipped(line->text, inner.width - line->column - indent).text);
    }
    canvas_printf(canvas, inner.left, frame.top + frame.height - 1, INK_FAINT, " --seed %llu ",
                  (unsigned long long)game_seed(ui->game));
    cursor_draw_more(cursor, canvas, frame, page.rows, visible);
}
