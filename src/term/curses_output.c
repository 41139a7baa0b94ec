/* curses uses REP, CSI n b, to repeat a character, though many terminals that call themselves xterm
 * lack it. It sends both colours of a pair when only one has changed, and goes back to the plain
 * pen after each refresh. So repeats are spelt out, and a colour is sent only when something is
 * drawn. */
#include "curses_output.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FOREGROUND, BACKGROUND, LAYERS };

/* The parameters of SGR that choose each; "" if it is not known. */
typedef struct {
    char layers[LAYERS][sizeof "38;5;255"];
} Colors;

static const Colors PLAIN = {{"39", "49"}}, UNKNOWN = {{"", ""}};

typedef struct {
    FILE *out;
    Colors sent, wanted;
    bool attributes; /* such as bold may be on */
} Corrector;

static bool differs(const Colors *a, const Colors *b, int layer) {
    return strcmp(a->layers[layer], b->layers[layer]) != 0;
}

static void send_colors(Corrector *corrector) {
    const Colors *wanted = &corrector->wanted;
    const bool foreground = differs(wanted, &corrector->sent, FOREGROUND);
    const bool background = differs(wanted, &corrector->sent, BACKGROUND);
    if (!foreground && !background) return;
    const bool reset = !corrector->attributes && !differs(wanted, &PLAIN, FOREGROUND) &&
                       !differs(wanted, &PLAIN, BACKGROUND);
    fputs("\033[", corrector->out);
    if (!reset && foreground) fputs(wanted->layers[FOREGROUND], corrector->out);
    if (!reset && foreground && background) fputc(';', corrector->out);
    if (!reset && background) fputs(wanted->layers[BACKGROUND], corrector->out);
    fputc('m', corrector->out);
    corrector->sent = *wanted;
}

/* Which colour the parameters choose, or LAYERS if they do anything else. */
static int layer_of(const char *parameters, size_t length) {
    char *end;
    const long number = strtol(parameters, &end, 10), tens = number / 10;
    if (number % 10 == 8 && strncmp(end, ";5;", 3) == 0) end += 3 + strspn(end + 3, "0123456789");
    if (*end != 'm' || length >= sizeof PLAIN.layers[0]) return LAYERS;
    return tens == 3 || tens == 9 ? FOREGROUND : tens == 4 || tens == 10 ? BACKGROUND : LAYERS;
}

static void take_rendition(Corrector *corrector, const char *sequence, size_t length) {
    const char *parameters = sequence + 2;
    const int layer = layer_of(parameters, length - 3);
    const bool reset = *parameters == 'm' || strncmp(parameters, "0m", 2) == 0;
    if (layer < LAYERS) {
        memcpy(corrector->wanted.layers[layer], parameters, length - 3);
        corrector->wanted.layers[layer][length - 3] = '\0';
    } else if (strncmp(parameters, "39;49m", 6) == 0 || (reset && !corrector->attributes)) {
        corrector->wanted = PLAIN;
    } else {
        if (!reset && *parameters != '0') send_colors(corrector);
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

void curses_output_correct(const char *text, FILE *out) {
    Corrector corrector = {out, PLAIN, PLAIN, false};
    for (size_t length; *text; text += length) {
        length = piece_length(text);
        const int final = strncmp(text, "\033[", 2) == 0 ? text[length - 1] : 0;
        if (final == 'm') {
            take_rendition(&corrector, text, length);
        } else if (final == 'b') {
            for (long count = strtol(text + 2, NULL, 10); count > 0; count--) fputc(text[-1], out);
        } else if (!is_idle_charset(text)) {
            const bool moves = *text == '\r' || (final && strchr("ABCDGHd", final));
            if (!moves) send_colors(&corrector);
            fwrite(text, 1, length, out);
        }
    }
    send_colors(&corrector);
}
