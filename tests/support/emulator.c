#include "emulator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"

enum { MOST_NUMBERS = 16 };

static const Shown blank = {' ', {.color = COLOR_DEFAULT}};

static void erase(Emulator *emulator, int row, int first_column) {
    for (int column = first_column; column < EMULATOR_WIDTH; column++)
        emulator->cells[row][column] = blank;
}

static void erase_below(Emulator *emulator, int row, int column) {
    emulator->clears += row == 0 && column == 0;
    erase(emulator, row, column);
    while (++row < EMULATOR_HEIGHT) erase(emulator, row, 0);
}

void emulator_reset(Emulator *emulator, int width, int height) {
    memset(emulator, 0, offsetof(Emulator, text));
    erase_below(emulator, 0, 0);
    emulator->clears = 0;
    emulator->width = width;
    emulator->height = height;
    emulator->pen = blank.style;
    emulator->most_color = COLOR_DEFAULT;
    emulator->modes[MODE_CURSOR] = true;
}

static void move_to(Emulator *emulator, int column, int row) {
    emulator->column = clamp_int(column, 0, emulator->width - 1);
    emulator->row = clamp_int(row, 0, emulator->height - 1);
}

static void line_feed(Emulator *emulator) {
    const int last = emulator->height - 1;
    if (emulator->row >= last) {
        memmove(emulator->cells[0], emulator->cells[1], (size_t)last * sizeof emulator->cells[0]);
        erase(emulator, last, 0);
        emulator->scrolls++;
    }
    move_to(emulator, emulator->column, emulator->row + 1);
}

static void print(Emulator *emulator, uint32_t glyph) {
    if (emulator->column >= emulator->width) {
        emulator->column = 0;
        line_feed(emulator);
    }
    emulator->cells[emulator->row][emulator->column++] = (Shown){glyph, emulator->pen};
    emulator->unicode |= glyph >= 0x80;
}

static void set_pen(Emulator *emulator, const int *numbers, int count) {
    Style *pen = &emulator->pen;
    for (int i = 0; i < count; i++) {
        if (numbers[i] == 0) *pen = blank.style;
        pen->bold |= numbers[i] == 1;
        pen->underline |= numbers[i] == 4;
        pen->reverse |= numbers[i] == 7;
        if (numbers[i] >= 30 && numbers[i] <= 37) pen->color = (int16_t)(numbers[i] - 30);
        if (numbers[i] == 39) pen->color = COLOR_DEFAULT;
        if (numbers[i] == 38 && i + 2 < count) pen->color = (int16_t)numbers[i += 2];
        emulator->most_color = max_int(emulator->most_color, pen->color);
    }
}

static void answer(Emulator *emulator, char query) {
    const size_t used = strlen(emulator->answers), room = sizeof emulator->answers - used;
    emulator->queries++;
    if (query == 'c')
        snprintf(emulator->answers + used, room, "\033[?62;22c");
    else
        snprintf(emulator->answers + used, room, "\033[%d;%dR", emulator->row + 1,
                 min_int(emulator->column + 1, emulator->width));
}

static void obey(Emulator *emulator, char final, const int *numbers, int count) {
    const int column = min_int(emulator->column, emulator->width - 1), row = emulator->row;
    const int distance = max_int(numbers[0], 1);
    switch (final) {
    case 'A': move_to(emulator, column, row - distance); break;
    case 'B': move_to(emulator, column, row + distance); break;
    case 'C': move_to(emulator, column + distance, row); break;
    case 'D': move_to(emulator, column - distance, row); break;
    case 'G': move_to(emulator, numbers[0] - 1, row); break;
    case 'H': move_to(emulator, numbers[1] - 1, numbers[0] - 1); break;
    case 'J': erase_below(emulator, numbers[0] ? 0 : row, numbers[0] ? 0 : column); break;
    case 'K': erase(emulator, row, column); break;
    case 'm': set_pen(emulator, numbers, count); break;
    case 'c':
    case 'n': answer(emulator, final); break;
    default: break;
    }
}

/* `text` follows ESC [. */
static void obey_sequence(Emulator *emulator, char *text) {
    const char final = text[strlen(text) - 1];
    const bool private = *text == '?';
    if (*text == '>') return;
    int numbers[MOST_NUMBERS] = {0}, count = 0;
    text += private;
    do numbers[count++] = (int)strtol(text, &text, 10);
    while (*text++ == ';' && count < MOST_NUMBERS);

    if (!private) obey(emulator, final, numbers, count);
    for (int i = 0; private && strchr("hl", final) && i < count; i++)
        if (numbers[i] < EMULATOR_MODES) emulator->modes[numbers[i]] = final == 'h';
}

static void obey_character(Emulator *emulator, uint32_t character) {
    const int column = min_int(emulator->column, emulator->width - 1);
    if (character == '\r') emulator->column = 0;
    if (character == '\b') move_to(emulator, column - 1, emulator->row);
    if (character == '\n') line_feed(emulator);
    if (character == '\t') move_to(emulator, (column | 7) + 1, emulator->row);
    if (character >= ' ') print(emulator, character);
}

static bool is_complete(const unsigned char *bytes, int length) {
    const unsigned char last = bytes[length - 1];
    if (bytes[0] != '\033') return length > (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0);
    if (length > 1 && bytes[1] == '[') return length > 2 && last >= '@';
    return length > 1 && last >= '0';
}

static void obey_pending(Emulator *emulator) {
    const char *text = emulator->pending;
    if (text[0] != '\033')
        obey_character(emulator, utf8_next(&text));
    else if (text[1] == '[')
        obey_sequence(emulator, emulator->pending + 2);
    else if (text[1] == 'M')
        move_to(emulator, emulator->column, emulator->row - 1);
    else if (text[1] == 'D')
        line_feed(emulator);
}

void emulator_feed(Emulator *emulator, const char *bytes, int length) {
    for (int i = 0; i < length; i++) {
        if (bytes[i] == '\033' || emulator->pending_length == LENGTH(emulator->pending) - 1)
            emulator->pending_length = 0;
        emulator->pending[emulator->pending_length++] = bytes[i];
        emulator->pending[emulator->pending_length] = '\0';
        if (!is_complete((unsigned char *)emulator->pending, emulator->pending_length)) continue;
        obey_pending(emulator);
        emulator->pending_length = 0;
    }
}

const char *emulator_text(Emulator *emulator) {
    char *end = emulator->text;
    for (int row = 0; row < emulator->height; row++) {
        for (int column = 0; column < emulator->width; column++)
            end += utf8_put(end, emulator->cells[row][column].glyph);
        while (end > emulator->text && end[-1] == ' ') end--;
        *end++ = '\n';
    }
    *end = '\0';
    return emulator->text;
}

bool emulator_shows(Emulator *emulator, const char *text) {
    return strstr(emulator_text(emulator), text) != NULL;
}

bool emulator_find(const Emulator *emulator, uint32_t glyph, int *column, int *row) {
    for (*row = 0; *row < emulator->height; ++*row)
        for (*column = 0; *column < emulator->width; ++*column)
            if (emulator->cells[*row][*column].glyph == glyph) return true;
    return false;
}

bool emulator_is_tidy(const Emulator *emulator) {
    for (int mode = 0; mode < EMULATOR_MODES; mode++)
        if (emulator->modes[mode] != (mode == MODE_CURSOR)) return false;
    const Style pen = emulator->pen;
    return pen.color == COLOR_DEFAULT && !pen.bold && !pen.reverse && !pen.underline;
}
