/* One row of items that sheds the least important until the rest fit, so none is ever cut. */
#ifndef DROVER_CANVAS_STRIP_H
#define DROVER_CANVAS_STRIP_H

#include "drover/canvas/widgets.h"

enum { STRIP_ITEMS_MAX = 32, STRIP_SPANS_MAX = 3 };

typedef struct {
    Ink ink;
    Label label;
} Span;

typedef struct {
    int rank; /* the lowest goes first */
    bool at_right;
    int tag; /* the caller's */
    Span spans[STRIP_SPANS_MAX];
    int span_count;
    Box box; /* where it was drawn; empty if it was shed */
} StripItem;

typedef struct {
    StripItem items[STRIP_ITEMS_MAX];
    int count;
} Strip;

/* Starts an item, to which the spans that follow belong. They are drawn a space apart. */
StripItem *strip_item(Strip *strip, int rank);
void strip_span(Strip *strip, Ink ink, Label label);

int strip_width(const Strip *strip); /* the least that holds all of it */
void strip_draw(Strip *strip, Canvas *canvas, Box row);

#endif
