#include <string.h>

#include "drover/base/random.h"
#include "support/check.h"
#include "support/emulator.h"
#include "term/painter.h"

typedef struct {
    Dialect dialect;
    Painter *painter;
    Canvas canvas;
    Emulator screen;
    Painting last;
} Easel;

static Easel easel;

static Painting paint(int budget) {
    Error error;
    CHECK(painter_paint(easel.painter, &easel.canvas, budget, &easel.last, &error));
    emulator_feed(&easel.screen, easel.last.bytes, easel.last.length);
    easel.last.bytes[easel.last.length] = '\0';
    return easel.last;
}

static void set_up(Dialect dialect, int width, int height) {
    Error error;
    painter_destroy(easel.painter);
    easel.dialect = dialect;
    easel.painter = painter_create(dialect, &error);
    easel.canvas.unicode = true;
    CHECK(easel.painter && canvas_resize(&easel.canvas, width, height, &error));
    emulator_reset(&easel.screen, width, height);
    paint(PAINT_EVERYTHING);
}

static void set_up_xterm(void) {
    set_up((Dialect){spell_ansi, COLORS_256, false}, 80, 24);
}

static bool cell_is_shown(int column, int row) {
    const Cell cell = canvas_get(&easel.canvas, column, row);
    const Style style = ink_style((Ink)cell.ink, easel.dialect.depth);
    const Shown *shown = &easel.screen.cells[row][column];
    if (shown->glyph != cell.glyph || shown->style.reverse != style.reverse) return false;
    if (shown->style.underline != style.underline) return false;
    return (cell.glyph == ' ' && !style.reverse && !style.underline) ||
           (shown->style.color == style.color && shown->style.bold == style.bold);
}

static void check_canvas_is_shown(void) {
    for (int row = 0; row < easel.canvas.height; row++)
        for (int column = 0; column < easel.canvas.width; column++)
            CHECK_THAT(cell_is_shown(column, row), "cell %d, %d is wrong", column, row);
    CHECK_EQUAL(easel.screen.scrolls, 0);
}

static void scribble(Random *random, int count) {
    static const uint16_t glyphs[] = u"    ab→⠿";
    while (count-- > 0) {
        Cell *cell =
            &easel.canvas.cells[random_below(random, easel.canvas.width * easel.canvas.height)];
        cell->glyph = glyphs[random_below(random, LENGTH(glyphs) - 1)];
        cell->ink = (uint8_t)(random_below(random, 2) ? 0 : random_below(random, INK_COUNT));
        cell->urgency = (uint8_t)random_below(random, URGENCY_FIRST + 1);
    }
}

/* A terminal with no relative moves but one. */
static Sequence spell_meagre(Control control, int first, int second) {
    const bool lacks = control > CONTROL_MOVE_TO && control < CONTROL_DOWN_ONE;
    return lacks ? (Sequence){0} : spell_ansi(control, first, second);
}

TEST(any_canvas_arrives_exactly_on_any_budget) {
    static const int sizes[][2] = {{1, 1}, {2, 9}, {17, 5}, {80, 24}, {300, 4}};
    Random random = {1};
    for (int trial = 0; trial < 30; trial++) {
        const int *size = sizes[trial % LENGTH(sizes)];
        set_up((Dialect){trial % 2 ? spell_ansi : spell_meagre, (ColorDepth)(trial % 3), false},
               size[0], size[1]);
        for (int frame = 0; frame < 60; frame++) {
            scribble(&random, random_below(&random, 200));
            const Painting painting = paint(frame % 4 ? random_below(&random, 900) : 1 << 20);
            CHECK(painting.whole || frame % 4);
            if (painting.whole) check_canvas_is_shown();
            if (painting.cursor.column == NOWHERE) continue;
            CHECK(painting.cursor.column == easel.screen.column);
            CHECK(painting.cursor.row == easel.screen.row);
        }
    }
}

TEST(what_looks_the_same_costs_nothing) {
    set_up_xterm();
    canvas_text(&easel.canvas, 5, 5, INK_STRONG, "ewe");
    paint(PAINT_EVERYTHING);
    canvas_text(&easel.canvas, 5, 5, INK_CROWDED, "ewe");
    canvas_text(&easel.canvas, 5, 6, INK_DANGER, "   ");
    CHECK_EQUAL(paint(PAINT_EVERYTHING).length, 0);
}

TEST(the_cursor_takes_the_cheapest_way) {
    set_up_xterm();
    canvas_text(&easel.canvas, 40, 10, INK_PLAIN, "a  b");
    canvas_text(&easel.canvas, 43, 11, INK_PLAIN, "c");
    canvas_text(&easel.canvas, 60, 11, INK_PLAIN, "d");
    canvas_text(&easel.canvas, 0, 12, INK_PLAIN, "e");
    CHECK_TEXT(paint(PAINT_EVERYTHING).bytes, "\033[11;41Ha  b\n\bc\033[16Cd\n\re");
}

TEST(each_colour_is_chosen_once) {
    set_up_xterm();
    for (int row = 0; row < 20; row++)
        canvas_text(&easel.canvas, 3 * row, row, row % 2 ? INK_PENNED : INK_FRIGHTENED, "x");
    int switches = 0;
    for (const char *at = paint(PAINT_EVERYTHING).bytes; *at; at++) switches += *at == 'm';
    CHECK_EQUAL(switches, 2);
}

TEST(renditions_share_their_brackets) {
    const Sequence change = sequence_restyle(spell_ansi, (Style){.color = 1, .underline = true},
                                             (Style){.color = 33, .bold = true});
    CHECK(change.length == 14 && memcmp(change.bytes, "\033[0;1;38;5;33m", 14) == 0);
}

static void churn(int frame) {
    canvas_fill(&easel.canvas, canvas_box(&easel.canvas),
                cell_of((uint32_t)('A' + frame % 50), INK_PLAIN, URGENCY_DETAIL));
}

TEST(the_dog_and_text_go_before_detail) {
    set_up_xterm();
    for (int frame = 0; frame < 10; frame++) {
        churn(frame);
        canvas_printf(&easel.canvas, 0, 23, INK_KEY, "frame %d", frame);
        canvas_put(&easel.canvas, 7 * frame, 20, cell_of('@', INK_DOG, URGENCY_FIRST));
        CHECK(!paint(120).whole);
        CHECK_BETWEEN(easel.last.length, 120, 140);
        CHECK(cell_is_shown(7 * frame, 20) && cell_is_shown(6, 23));
        CHECK(frame == 0 || cell_is_shown(7 * frame - 7, 20));
    }
}

TEST(no_region_is_starved) {
    set_up_xterm();
    for (int frame = 0; frame < 100; frame++) {
        churn(frame);
        canvas_fill(&easel.canvas, (Box){0, 0, 80, 12},
                    cell_of((uint32_t)('0' + frame % 10), INK_PLAIN, URGENCY_NORMAL));
        paint(200);
    }
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 80; column++)
            CHECK(easel.screen.cells[row][column].glyph != ' ');
}

TEST(a_corner_that_would_scroll_is_left_alone) {
    set_up((Dialect){spell_ansi, COLORS_8, true}, 10, 3);
    churn(0);
    CHECK(paint(PAINT_EVERYTHING).whole);
    CHECK(cell_is_shown(8, 2) && !cell_is_shown(9, 2));
}

TEST(forgetting_paints_everything_again) {
    set_up_xterm();
    canvas_text(&easel.canvas, 5, 5, INK_GOOD, "ewe");
    paint(PAINT_EVERYTHING);
    emulator_feed(&easel.screen, "\033[7mnoise", 9);
    painter_forget(easel.painter);
    paint(PAINT_EVERYTHING);
    check_canvas_is_shown();
}
