/* A grid of character cells. Whatever is drawn outside it is dropped. */
#ifndef DROVER_CANVAS_CANVAS_H
#define DROVER_CANVAS_CANVAS_H

#include "drover/base/error.h"
#include "drover/canvas/ink.h"

/* What goes first when a link cannot carry a whole frame. A change to a cell is as urgent as the
 * more urgent of its old and new contents, so the dog is rubbed out as promptly as it is drawn. */
typedef enum {
    URGENCY_DETAIL, /* the flock, plots, and blank cells */
    URGENCY_NORMAL, /* text, walls and whatever else answers a key */
    URGENCY_FIRST   /* the dog */
} Urgency;

typedef struct {
    uint16_t glyph;  /* a Unicode character one cell wide; ASCII unless the canvas is `unicode` */
    uint8_t ink;     /* an Ink */
    uint8_t urgency; /* an Urgency */
} Cell;

typedef struct {
    int column, row;
} Spot;

typedef struct {
    int left, top, width, height;
} Box;

/* All zeros is an empty ASCII canvas. */
typedef struct {
    int width, height;
    Cell *cells; /* row by row */
    bool unicode;
} Canvas;

static inline Cell cell_of(uint32_t glyph, Ink ink, Urgency urgency) {
    return (Cell){(uint16_t)glyph, (uint8_t)ink, (uint8_t)urgency};
}

static inline bool box_contains(Box box, int column, int row) {
    return column >= box.left && column < box.left + box.width && row >= box.top &&
           row < box.top + box.height;
}

/* Leaves the canvas blank, or as it was if there is no memory. */
bool canvas_resize(Canvas *canvas, int width, int height, Error *error);
void canvas_free(Canvas *canvas);

Box canvas_box(const Canvas *canvas);
void canvas_clear(Canvas *canvas);
void canvas_fill(Canvas *canvas, Box box, Cell cell);

/* On an ASCII canvas, a glyph outside ASCII is replaced by its nearest look-alike. */
void canvas_put(Canvas *canvas, int column, int row, Cell cell);
Cell canvas_get(const Canvas *canvas, int column, int row); /* blank outside */

/* These draw UTF-8, a cell for each character, and return the column after it. */
int canvas_text(Canvas *canvas, int column, int row, Ink ink, const char *text);
PRINTF_LIKE(5, 6)
int canvas_printf(Canvas *canvas, int column, int row, Ink ink, const char *format, ...);
int canvas_text_width(const char *text);

/* The canvas as lines of UTF-8 without trailing blanks. The caller frees it; NULL if no memory. */
char *canvas_to_text(const Canvas *canvas);

#endif
