#include "drover/canvas/strip.h"

#include <assert.h>

enum { LEAST_GAP = 2, WIDEST_GAP = 3 };

StripItem *strip_item(Strip *strip, int rank) {
    assert(strip->count < STRIP_ITEMS_MAX);
    StripItem *item = &strip->items[strip->count++];
    *item = (StripItem){.rank = rank};
    return item;
}

void strip_span(Strip *strip, Ink ink, Label label) {
    StripItem *item = &strip->items[strip->count - 1];
    assert(item->span_count < STRIP_SPANS_MAX);
    item->box.width += canvas_text_width(label.text) + (item->span_count > 0);
    item->spans[item->span_count++] = (Span){ink, label};
}

static int width_with(const Strip *strip, int gap, bool right_only) {
    int width = -gap;
    for (const StripItem *item = strip->items; item < strip->items + strip->count; item++)
        if (item->box.width > 0 && (item->at_right || !right_only)) width += item->box.width + gap;
    return width;
}

int strip_width(const Strip *strip) {
    return width_with(strip, LEAST_GAP, false);
}

static void shed_one(Strip *strip) {
    StripItem *least = NULL;
    for (StripItem *item = strip->items; item < strip->items + strip->count; item++)
        if (item->box.width > 0 && (!least || item->rank <= least->rank)) least = item;
    if (least) least->box.width = 0;
}

void strip_draw(Strip *strip, Canvas *canvas, Box row) {
    while (strip_width(strip) > row.width) shed_one(strip);
    /* The gap depends on the row alone, so that items do not shuffle as others come and go. */
    const bool roomy = row.width >= 100 && width_with(strip, WIDEST_GAP, false) <= row.width;
    const int gap = roomy ? WIDEST_GAP : LEAST_GAP;
    int next[2] = {row.left, row.left + row.width - width_with(strip, gap, true)};
    for (StripItem *item = strip->items; item < strip->items + strip->count; item++) {
        if (item->box.width == 0) continue;
        int column = next[item->at_right];
        item->box = (Box){column, row.top, item->box.width, 1};
        next[item->at_right] += item->box.width + gap;
        for (const Span *span = item->spans; span < item->spans + item->span_count; span++)
            column = canvas_text(canvas, column, row.top, span->ink, span->label.text) + 1;
    }
}
