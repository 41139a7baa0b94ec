/* A changed cell costs a cursor motion, perhaps a change of pen, and its glyph. Pens cost most, so
 * the changes are painted a pen at a time. A blank looks the same in any colour, and goes with
 * whichever change is nearest to it.
 *
 * When the budget will not cover every change, they go by urgency. Each urgency sweeps down the
 * screen and takes up next time where it stopped, so no region waits for ever. */
#include "painter.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"

enum {
    URGENCIES = URGENCY_FIRST + 1,
    USUAL_CELL_BYTES = 10,
    MOST_CELL_BYTES = 2 * SEQUENCE_MAX + UTF8_MAX,
    DETAIL_SHARE = 8 /* detail gets one part in so many of a budget, however busy the text is */
};

typedef struct {
    Spot spot;
    Cell cell; /* its ink is the pen to paint it with */
    uint8_t urgency;
} Change;

struct Painter {
    Dialect dialect;
    Motions motions;
    Style styles[INK_COUNT];
    uint8_t pen_of[INK_COUNT]; /* the first ink that looks the same */

    Canvas shown;
    bool known; /* the terminal does show that */
    Spot cursor;
    uint8_t pen;
    int sweeps[URGENCIES]; /* the index of the cell where each takes up */

    Change *changes, *chosen; /* room for every cell */
    char *bytes;
    int length;
};

static bool same_style(Style a, Style b) {
    return a.color == b.color && a.bold == b.bold && a.reverse == b.reverse &&
           a.underline == b.underline;
}

Painter *painter_create(Dialect dialect, Error *error) {
    Painter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        error_no_memory(error, "the screen");
        return NULL;
    }
    painter->dialect = dialect;
    motions_init(&painter->motions, dialect.spell);
    for (int ink = 0; ink < INK_COUNT; ink++) {
        painter->styles[ink] = ink_style((Ink)ink, dialect.depth);
        while (!same_style(painter->styles[painter->pen_of[ink]], painter->styles[ink]))
            painter->pen_of[ink]++;
    }
    return painter;
}

void painter_destroy(Painter *painter) {
    if (!painter) return;
    canvas_free(&painter->shown);
    free(painter->changes);
    free(painter->bytes);
    free(painter);
}

void painter_forget(Painter *painter) {
    painter->known = false;
}

static void emit(Painter *painter, Sequence sequence) {
    memcpy(painter->bytes + painter->length, sequence.bytes, sequence.length);
    painter->length += sequence.length;
}

static bool start_again(Painter *painter, int width, int height, Error *error) {
    const size_t cells = (size_t)width * (size_t)height + 1;
    painter->known = false;
    free(painter->changes);
    free(painter->bytes);
    painter->changes = malloc(2 * cells * sizeof *painter->changes);
    painter->bytes = malloc(cells * MOST_CELL_BYTES + PAINT_SPARE);
    if (!painter->changes || !painter->bytes) return error_no_memory(error, "the screen");
    if (!canvas_resize(&painter->shown, width, height, error)) return false;

    painter->chosen = painter->changes + cells;
    emit(painter, painter->dialect.spell(CONTROL_PLAIN, 0, 0));
    emit(painter, painter->dialect.spell(CONTROL_CLEAR, 0, 0));
    painter->cursor = (Spot){0, 0};
    painter->pen = INK_PLAIN;
    painter->known = true;
    return true;
}

static int index_of(const Painter *painter, Spot spot) {
    return spot.row * painter->shown.width + spot.column;
}

static bool marks_spaces(const Painter *painter, uint8_t pen) {
    return painter->styles[pen].reverse || painter->styles[pen].underline;
}

static bool is_blank(const Painter *painter, Cell cell) {
    return cell.glyph == ' ' && !marks_spaces(painter, cell.ink);
}

static bool pen_suits(const Painter *painter, uint8_t pen, Cell cell) {
    return cell.ink == pen || (is_blank(painter, cell) && !marks_spaces(painter, pen));
}

/* Lists the cells that look different, in reading order, and returns how many there are. */
static int find_changes(Painter *painter, const Canvas *canvas) {
    const int cells = canvas->width * canvas->height - painter->dialect.corner_scrolls;
    int count = 0;
    for (int i = 0; i < cells; i++) {
        Cell cell = canvas->cells[i], *shown = &painter->shown.cells[i];
        if (memcmp(&cell, shown, sizeof cell) == 0) continue;
        cell.ink = painter->pen_of[cell.ink];
        if (cell.glyph == shown->glyph && pen_suits(painter, painter->pen_of[shown->ink], cell) &&
            is_blank(painter, cell) == is_blank(painter, *shown)) {
            *shown = canvas->cells[i];
            continue;
        }
        const Spot spot = {i % canvas->width, i / canvas->width};
        painter->changes[count++] =
            (Change){spot, cell, (uint8_t)max_int(cell.urgency, shown->urgency)};
    }
    return count;
}

/* Typing again what is already there can be the cheapest way past it. */
static bool retype_up_to(const Painter *painter, Spot to, int limit, Sequence *out) {
    const Spot from = painter->cursor;
    if (from.column == NOWHERE || to.row < from.row) return false;
    if (to.column <= from.column || to.column - from.column >= limit) return false;
    *out = motions_between(&painter->motions, from, (Spot){from.column, to.row});
    for (Spot at = {from.column, to.row}; at.column < to.column; at.column++) {
        Cell cell = painter->shown.cells[index_of(painter, at)];
        char glyph[UTF8_MAX];
        cell.ink = painter->pen_of[cell.ink];
        if (!pen_suits(painter, painter->pen, cell)) return false;
        if (!sequence_append(out, glyph, (size_t)utf8_put(glyph, cell.glyph))) return false;
    }
    return out->length < limit;
}

static void paint_change(Painter *painter, const Change *change) {
    if (!pen_suits(painter, painter->pen, change->cell)) {
        emit(painter, sequence_restyle(painter->dialect.spell, painter->styles[painter->pen],
                                       painter->styles[change->cell.ink]));
        painter->pen = change->cell.ink;
    }
    const Sequence motion = motions_between(&painter->motions, painter->cursor, change->spot);
    Sequence retyped;
    emit(painter, retype_up_to(painter, change->spot, motion.length, &retyped) ? retyped : motion);

    painter->length += utf8_put(painter->bytes + painter->length, change->cell.glyph);
    painter->shown.cells[index_of(painter, change->spot)] = change->cell;
    /* Terminals disagree on where a character in the last column leaves the cursor. */
    const int next = change->spot.column + 1;
    painter->cursor = (Spot){next < painter->shown.width ? next : NOWHERE, change->spot.row};
}

static int distance(Spot a, Spot b) {
    return abs(a.column - b.column) + 8 * abs(a.row - b.row);
}

static void lend_pens_to_blanks(const Painter *painter, Change *changes, int count) {
    for (int i = 0, next = 0; i < count; i++) {
        if (!is_blank(painter, changes[i].cell)) continue;
        while (next < count && (next < i || is_blank(painter, changes[next].cell))) next++;
        const Spot spot = changes[i].spot;
        const bool follows = i > 0 && (next == count || distance(spot, changes[i - 1].spot) <=
                                                            distance(spot, changes[next].spot));
        const uint8_t pen = follows        ? changes[i - 1].cell.ink
                            : next < count ? changes[next].cell.ink
                                           : INK_PLAIN;
        changes[i].cell.ink = marks_spaces(painter, pen) ? INK_PLAIN : pen;
    }
}

static void paint_changes(Painter *painter, Change *changes, int count) {
    bool wanted[INK_COUNT] = {false};
    lend_pens_to_blanks(painter, changes, count);
    for (int i = 0; i < count; i++) wanted[changes[i].cell.ink] = true;
    for (int turn = 0, first = painter->pen; turn < INK_COUNT; turn++) {
        const int pen = (first + turn) % INK_COUNT;
        for (int i = 0; wanted[pen] && i < count; i++)
            if (changes[i].cell.ink == pen) paint_change(painter, &changes[i]);
    }
}

/* Lists the changes of one urgency in the order of its sweep. */
static int choose(Painter *painter, int count, Urgency urgency) {
    int first = 0, chosen = 0;
    while (first < count &&
           index_of(painter, painter->changes[first].spot) < painter->sweeps[urgency])
        first++;
    for (int i = 0; i < count; i++) {
        const Change *change = &painter->changes[(first + i) % count];
        if (change->urgency == urgency) painter->chosen[chosen++] = *change;
    }
    return chosen;
}

/* Paints until the output is `limit` bytes long, and says whether that was enough. */
static bool sweep(Painter *painter, int count, Urgency urgency, int limit) {
    const int chosen = choose(painter, count, urgency);
    int done = 0;
    while (done < chosen && painter->length < limit) {
        const int batch = clamp_int((limit - painter->length) / USUAL_CELL_BYTES, 1, chosen - done);
        painter->sweeps[urgency] = index_of(painter, painter->chosen[done + batch - 1].spot) + 1;
        paint_changes(painter, painter->chosen + done, batch);
        done += batch;
    }
    return done == chosen;
}

static bool paint_by_urgency(Painter *painter, int count, int budget) {
    sweep(painter, count, URGENCY_FIRST, PAINT_EVERYTHING);
    const bool whole = sweep(painter, count, URGENCY_NORMAL, budget - budget / DETAIL_SHARE);
    const int limit = max_int(budget, painter->length + 1);
    return sweep(painter, count, URGENCY_DETAIL, limit) && whole;
}

bool painter_paint(Painter *painter, const Canvas *canvas, int budget, Painting *out,
                   Error *error) {
    const bool resized =
        canvas->width != painter->shown.width || canvas->height != painter->shown.height;
    painter->length = 0;
    if ((resized || !painter->known) && !start_again(painter, canvas->width, canvas->height, error))
        return false;

    const int count = find_changes(painter, canvas);
    bool whole = true;
    if (count <= budget / USUAL_CELL_BYTES)
        paint_changes(painter, painter->changes, count);
    else
        whole = paint_by_urgency(painter, count, budget);
    *out = (Painting){painter->bytes, painter->length, whole, painter->cursor};
    return true;
}
