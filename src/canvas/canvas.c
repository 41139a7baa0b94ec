#include "drover/canvas/canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "drover/base/text.h"
#include "drover/canvas/glyphs.h"

static const Cell blank = {' ', INK_PLAIN, URGENCY_DETAIL};

bool canvas_resize(Canvas *canvas, int width, int height, Error *error) {
    Cell *cells = realloc(canvas->cells, sizeof *cells * ((size_t)width * (size_t)height + 1));
    if (!cells) return error_no_memory(error, "the screen");
    canvas->cells = cells;
    canvas->width = width;
    canvas->height = height;
    canvas_clear(canvas);
    return true;
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Box canvas_box(const Canvas *canvas) {
    return (Box){0, 0, canvas->width, canvas->height};
}

void canvas_clear(Canvas *canvas) {
    for (int i = 0; i < canvas->width * canvas->height; i++) canvas->cells[i] = blank;
}

void canvas_fill(Canvas *canvas, Box box, Cell cell) {
    for (int row = box.top; row < box.top + box.height; row++)
        for (int column = box.left; column < box.left + box.width; column++)
            canvas_put(canvas, column, row, cell);
}

void canvas_put(Canvas *canvas, int column, int row, Cell cell) {
    if (!box_contains(canvas_box(canvas), column, row)) return;
    if (!canvas->unicode) cell.glyph = (uint16_t)glyph_in_ascii(cell.glyph);
    canvas->cells[row * canvas->width + column] = cell;
}

Cell canvas_get(const Canvas *canvas, int column, int row) {
    if (!box_contains(canvas_box(canvas), column, row)) return blank;
    return canvas->cells[row * canvas->width + column];
}

int canvas_text(Canvas *canvas, int column, int row, Ink ink, const char *text) {
    while (*text) {
        const uint32_t glyph = utf8_next(&text);
        canvas_put(canvas, column++, row,
                   cell_of(glyph_is_narrow(glyph) ? glyph : '?', ink, URGENCY_NORMAL));
    }
    return column;
}

int canvas_printf(Canvas *canvas, int column, int row, Ink ink, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_text(canvas, column, row, ink, text);
}

int canvas_text_width(const char *text) {
    int width = 0;
    for (; *text; width++) utf8_next(&text);
    return width;
}

char *canvas_to_text(const Canvas *canvas) {
    char *text = malloc(((size_t)canvas->width * UTF8_MAX + 1) * (size_t)canvas->height + 1);
    if (!text) return NULL;
    char *end = text;
    for (int row = 0; row < canvas->height; row++) {
        const Cell *cells = &canvas->cells[row * canvas->width];
        int width = canvas->width;
        while (width > 0 && cells[width - 1].glyph == ' ') width--;
        for (int column = 0; column < width; column++) end += utf8_put(end, cells[column].glyph);
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}
