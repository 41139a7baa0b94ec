#include "drover/canvas/widgets.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "drover/base/text.h"

Label label_of(const char *format, ...) {
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

static void append(Label *label, uint32_t glyph) {
    const size_t used = strlen(label->text);
    if (used + UTF8_MAX >= sizeof label->text) return;
    label->text[used + (size_t)utf8_put(label->text + used, glyph)] = '\0';
}

Label label_clock(double seconds) {
    const long whole = (long)(seconds + 1e-6);
    return label_of("%ld:%02ld", whole / 60, whole % 60);
}

Label label_stopwatch(double seconds) {
    const long tenths = (long)(seconds * 10 + 1e-5);
    return label_of("%ld:%02ld.%ld", tenths / 600, tenths / 10 % 60, tenths % 10);
}

Label label_grouped(double number) {
    const Label digits = label_of("%.0f", floor(number));
    Label label = {""};
    for (const char *at = digits.text; *at; at++) {
        if (at > digits.text && strlen(at) % 3 == 0) append(&label, ',');
        append(&label, (uint32_t)*at);
    }
    return label;
}

Label label_meter(double share, int width) {
    Label label = {""};
    const double filled = clamp_double(share, 0, 1) * width;
    for (int i = 0; i < width; i++)
        append(&label, i + 1 <= filled || (i + 0.5 < filled && i < width - 1) ? u'■' : u'·');
    return label;
}

Label label_sparkline(const float *shares, int count) {
    Label label = {""};
    for (int i = 0; i < count; i++)
        append(&label, u"▁▂▃▄▅▆▇"[(int)clamp_float(shares[i] * 7, 0, 6)]);
    return label;
}

Label label_clipped(const char *text, int width) {
    Label label = {""};
    const bool cut = canvas_text_width(text) > width;
    for (int i = 0; i < width - cut && *text; i++) append(&label, utf8_next(&text));
    if (cut && width > 0) append(&label, u'…');
    return label;
}

Box box_centered(Box within, int width, int height) {
    width = min_int(width, within.width);
    height = min_int(height, within.height);
    return (Box){within.left + (within.width - width) / 2,
                 within.top + (within.height - height) / 2, width, height};
}

Box box_inset(Box box, int columns, int rows) {
    return (Box){box.left + columns, box.top + rows, max_int(0, box.width - 2 * columns),
                 max_int(0, box.height - 2 * rows)};
}

void widget_frame(Canvas *canvas, Box box, const char *title) {
    const int right = box.left + box.width - 1, bottom = box.top + box.height - 1;
    for (int row = box.top; row <= bottom; row++) {
        const uint16_t *glyphs = row == box.top ? u"╭─╮" : row == bottom ? u"╰─╯" : u"│ │";
        for (int column = box.left; column <= right; column++) {
            const int part = column == box.left ? 0 : column == right ? 2 : 1;
            canvas_put(canvas, column, row, cell_of(glyphs[part], INK_FAINT, URGENCY_NORMAL));
        }
    }
    if (*title)
        canvas_printf(canvas, box.left + 2, box.top, INK_STRONG, " %s ",
                      label_clipped(title, box.width - 6).text);
}

void widget_centered(Canvas *canvas, Box box, int row, Ink ink, const char *text) {
    const Label label = label_clipped(text, box.width);
    canvas_text(canvas, box.left + (box.width - canvas_text_width(label.text)) / 2, row, ink,
                label.text);
}

/* The bytes of the longest start of `text` that fits, ending with a whole word if any does. */
static int line_length(const char *text, int width) {
    const char *at = text, *last_space = NULL;
    for (int used = 0; *at && used < width; used++) {
        utf8_next(&at);
        if (*at == ' ') last_space = at;
    }
    return (int)((*at && last_space ? last_space : at) - text);
}

int widget_paragraph(Canvas *canvas, Box box, Ink ink, const char *text) {
    int rows = 0;
    for (; *text && box.width > 0; rows++) {
        const int length = line_length(text, box.width);
        if (rows < box.height)
            canvas_printf(canvas, box.left, box.top + rows, ink, "%.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return rows;
}

void widget_slider(Canvas *canvas, Box box, double share, Ink ink) {
    const int knob = (int)lround(clamp_double(share, 0, 1) * (box.width - 1));
    for (int i = 0; i < box.width; i++) {
        const uint32_t glyph = i < knob ? u'━' : i == knob ? u'●' : u'─';
        canvas_put(canvas, box.left + i, box.top,
                   cell_of(glyph, i <= knob ? ink : INK_FAINT, URGENCY_NORMAL));
    }
}

double widget_slider_share(Box box, int column) {
    return clamp_double((double)(column - box.left) / max_int(1, box.width - 1), 0, 1);
}
