#include "controls.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BASIC_COLORS = 8 };

PRINTF_LIKE(1, 2) static Sequence formatted(const char *format, ...) {
    Sequence out;
    va_list arguments;
    va_start(arguments, format);
    out.length = (uint8_t)vsnprintf(out.bytes, sizeof out.bytes, format, arguments);
    va_end(arguments);
    return out;
}

Sequence spell_ansi(Control control, int first, int second) {
    static const char *const fixed[CONTROL_COUNT] = {
        [CONTROL_LEFT_ONE] = "\b",
        [CONTROL_RIGHT_ONE] = "\033[C",
        [CONTROL_UP_ONE] = "\033[A",
        [CONTROL_DOWN_ONE] = "\n",
        [CONTROL_RETURN] = "\r",
        [CONTROL_CLEAR] = "\033[H\033[2J",
        [CONTROL_PLAIN] = "\033[m",
        [CONTROL_BOLD] = "\033[1m",
        [CONTROL_REVERSE] = "\033[7m",
        [CONTROL_UNDERLINE] = "\033[4m",
        [CONTROL_HIDE_CURSOR] = "\033[?25l",
        [CONTROL_SHOW_CURSOR] = "\033[?25h",
        [CONTROL_OWN_SCREEN] = "\033[?1049h",
        [CONTROL_SHELL_SCREEN] = "\033[?1049l",
    };
    switch (control) {
    case CONTROL_MOVE_TO: return formatted("\033[%d;%dH", first + 1, second + 1);
    case CONTROL_TO_COLUMN: return formatted("\033[%dG", first + 1);
    case CONTROL_LEFT: return formatted("\033[%dD", first);
    case CONTROL_RIGHT: return formatted("\033[%dC", first);
    case CONTROL_UP: return formatted("\033[%dA", first);
    case CONTROL_DOWN: return formatted("\033[%dB", first);
    case CONTROL_COLOR: return formatted("\033[3%s%dm", first < BASIC_COLORS ? "" : "8;5;", first);
    default: return formatted("%s", fixed[control]);
    }
}

bool sequence_append(Sequence *sequence, const char *bytes, size_t length) {
    if (sequence->length + length > SEQUENCE_MAX) return false;
    memcpy(sequence->bytes + sequence->length, bytes, length);
    sequence->length = (uint8_t)(sequence->length + length);
    return true;
}

/* Whether it is ESC [, numbers, and m. */
static bool is_rendition(const Sequence *sequence) {
    const int last = sequence->length - 1;
    if (last < 2 || memcmp(sequence->bytes, "\033[", 2) != 0) return false;
    for (int i = 2; i < last; i++)
        if (sequence->bytes[i] < '0' || sequence->bytes[i] > ';') return false;
    return sequence->bytes[last] == 'm';
}

/* Two renditions share one pair of brackets: ESC [ 1 m and ESC [ 7 m make ESC [ 1 ; 7 m. */
static void add_rendition(Sequence *out, Sequence more) {
    size_t skipped = 0;
    if (is_rendition(out) && is_rendition(&more)) {
        out->length--;
        if (out->length == 2) sequence_append(out, "0", 1);
        sequence_append(out, ";", 1);
        skipped = 2;
    }
    sequence_append(out, more.bytes + skipped, more.length - skipped);
}

Sequence sequence_restyle(Speller *spell, Style from, Style to) {
    Sequence out = {0};
    const bool loses_color = from.color != COLOR_DEFAULT && to.color == COLOR_DEFAULT;
    if (loses_color || from.bold > to.bold || from.reverse > to.reverse ||
        from.underline > to.underline) {
        out = spell(CONTROL_PLAIN, 0, 0);
        from = (Style){.color = COLOR_DEFAULT};
    }
    if (to.bold > from.bold) add_rendition(&out, spell(CONTROL_BOLD, 0, 0));
    if (to.reverse > from.reverse) add_rendition(&out, spell(CONTROL_REVERSE, 0, 0));
    if (to.underline > from.underline) add_rendition(&out, spell(CONTROL_UNDERLINE, 0, 0));
    if (to.color != from.color) add_rendition(&out, spell(CONTROL_COLOR, to.color, 0));
    return out;
}
