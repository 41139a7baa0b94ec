/* curses uses REP, CSI n b, to repeat a character, though many terminals that call themselves xterm
 * lack it. It sends both colours of a pair when only one has changed, and goes back to the plain
 * pen after each refresh. So repeats are spelt out, and a colour is sent only when something is
 * drawn in it. The colours that encode a pair are replaced by the real ones. It also names the row
 * in any move of more than a few cells, and such moves are most of the picture of a flock. */
#include "curses_output.h"

#include <stdlib.h>
#include <string.h>

#include "styled_cell.h"

enum { COLOR_UNKNOWN = COLOR_DEFAULT - 1 };

static const ColorPair PLAIN = {COLOR_DEFAULT, COLOR_DEFAULT},
                       UNKNOWN = {COLOR_UNKNOWN, COLOR_UNKNOWN};

typedef struct {
    FILE *out;
    const ColorPairs *pairs;
    ColorPair sent, wanted; /* by us, and by curses */
    bool attributes;        /* such as bold may be on */
} Corrector;

/* For what is drawn next. If that is `blank`, any foreground will do. */
static void send_colors(Corrector *corrector, bool blank) {
    ColorPair colors = color_pairs_decode(corrector->pairs, corrector->wanted);
    const bool reset = !corrector->attributes && colors.color == COLOR_DEFAULT &&
                       colors.background == COLOR_DEFAULT;
    if (blank && !reset && !corrector->attributes) colors.color = corrector->sent.color;
    const bool foreground = colors.color != corrector->sent.color;
    const bool background = colors.background != corrector->sent.background;
    if (!foreground && !background) return;
    fputs("\033[", corrector->out);
    if (!reset && foreground) put_color(corrector->out, "", SGR_FOREGROUND, colors.color);
    if (!reset && background)
        put_color(corrector->out, foreground ? ";" : "", SGR_BACKGROUND, colors.background);
    fputc('m', corrector->out);
    corrector->sent = colors;
}

/* False if the parameters do anything but choose one colour. */
static bool take_color(ColorPair *wanted, const char *parameters) {
    char *end;
    const int number = (int)strtol(parameters, &end, 10), layer = number - number % 10;
    int color = number % 10 == 9 ? COLOR_DEFAULT : number % 10;
    if (color == 8 && strncmp(end, ";5;", 3) == 0) color = (int)strtol(end + 3, &end, 10);
    if (*end != 'm' || (layer != SGR_FOREGROUND && layer != SGR_BACKGROUND)) return false;
    *(layer == SGR_FOREGROUND ? &wanted->color : &wanted->background) = color;
    return true;
}

static void take_rendition(Corrector *corrector, const char *sequence, size_t length) {
    const char *parameters = sequence + 2;
    const bool reset = *parameters == 'm' || strncmp(parameters, "0m", 2) == 0;
    if (take_color(&corrector->wanted, parameters)) return;
    if (strncmp(parameters, "39;49m", 6) == 0 || (reset && !corrector->attributes)) {
        corrector->wanted = PLAIN;
    } else {
        if (!reset && *parameters != '0') send_colors(corrector, false);
        fwrite(sequence, 1, length, corrector->out);
        corrector->sent = corrector->wanted = reset ? PLAIN : UNKNOWN;
        corrector->attributes = !reset;
    }
}

/* A control sequence, or the text up to the next. */
static size_t piece_length(const char *text) {
    if (strncmp(text, "\033(B", 3) == 0) return 3;
    if (strncmp(text, "\033[", 2) != 0) return *text == '\r' ? 1 : 1 + strcspn(text + 1, "\033");
    const size_t length = 2 + strspn(text + 2, "0123456789;");
    return length + (text[length] != '\0');
}

/* Each change of attributes also turns off line drawing, which is never on. */
static bool is_idle_charset(const char *text) {
    return strncmp(text, "\033(B\033[", 5) == 0 && text[5 + strspn(text + 5, "0123456789;")] == 'm';
}

/* Rows count from 1, and are 0 if not known. */
static long row_after(long row, const char *piece, size_t length, int final) {
    if (final == 'H' || final == 'd') return strtol(piece + 2, NULL, 10);
    const bool stays = final ? strchr("CDGKX", final) != NULL : *piece != '\033';
    return stays && !memchr(piece, '\n', length) ? row : 0;
}

/* A move to a row at most two below, as line feeds and then the column, if it names one. */
static bool send_short_move(FILE *out, long row, const char *move) {
    char *rest;
    const long down = strtol(move + 2, &rest, 10) - row;
    if (row == 0 || down < 0 || down > 2 || (*rest != ';' && *rest != 'd')) return false;
    fwrite("\n\n", 1, (size_t)down, out);
    if (*rest == ';') fprintf(out, "\033[%.*sG", (int)strcspn(rest + 1, "H"), rest + 1);
    return true;
}

ColorPair curses_output_correct(const char *text, const ColorPairs *pairs, ColorPair has,
                                bool short_moves, FILE *out) {
    long row = 0;
    Corrector corrector = {out, pairs, has, PLAIN, false};
    for (size_t length; *text; text += length) {
        length = piece_length(text);
        const int final = strncmp(text, "\033[", 2) == 0 ? text[length - 1] : 0;
        if (final == 'm') {
            take_rendition(&corrector, text, length);
        } else if (final == 'b') {
            for (long count = strtol(text + 2, NULL, 10); count > 0; count--) fputc(text[-1], out);
        } else if (!is_idle_charset(text)) {
            const bool moves = *text == '\r' || (final && strchr("ABCDGHd", final));
            const bool blank = final == 'K' || final == 'X' || strspn(text, " \b\r") >= length;
            if (!moves) send_colors(&corrector, blank);
            if (!((final == 'H' || final == 'd') && send_short_move(out, row, text)))
                fwrite(text, 1, length, out);
            if (short_moves) row = row_after(row, text, length, final);
        }
    }
    return corrector.sent;
}
