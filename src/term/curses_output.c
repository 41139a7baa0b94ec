/* curses uses REP, CSI n b, to repeat a character, though many terminals that call themselves xterm
 * lack it. It sends both colours of a pair when only one has changed, and goes back to the plain
 * pen after each refresh. So repeats are spelt out, and a colour is sent only when something is
 * drawn. */
#include "curses_output.h"

#include <stdlib.h>
#include <string.h>

enum { FOREGROUND, BACKGROUND, LAYERS };
enum { LONGEST_COLORS = 32 };

/* The parameters of SGR that choose each; "" if it is not known. */
typedef struct {
    char layers[LAYERS][sizeof "38;5;255"];
} Colors;

static const Colors PLAIN = {{"39", "49"}}, UNKNOWN = {{"", ""}};

typedef struct {
    ByteBuffer *out;
    Colors sent, wanted;
    bool attributes; /* such as bold may be on */
} Corrector;

bool buffer_reserve(ByteBuffer *buffer, size_t more) {
    const size_t size = buffer->length + more;
    if (size <= buffer->capacity) return true;
    char *bytes = realloc(buffer->bytes, 2 * size);
    if (!bytes) return false;
    buffer->bytes = bytes;
    buffer->capacity = 2 * size;
    return true;
}

static void put(ByteBuffer *out, const char *bytes, size_t length) {
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static void put_text(ByteBuffer *out, const char *text) {
    put(out, text, strlen(text));
}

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
    put_text(corrector->out, "\033[");
    if (!reset && foreground) put_text(corrector->out, wanted->layers[FOREGROUND]);
    if (!reset && foreground && background) put_text(corrector->out, ";");
    if (!reset && background) put_text(corrector->out, wanted->layers[BACKGROUND]);
    put_text(corrector->out, "m");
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
        put(corrector->out, sequence, length);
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

bool curses_output_correct(const char *text, ByteBuffer *out) {
    Corrector corrector = {out, PLAIN, PLAIN, false};
    out->length = 0;
    for (size_t length; *text; text += length) {
        length = piece_length(text);
        const int final = strncmp(text, "\033[", 2) == 0 ? text[length - 1] : 0;
        const size_t count = final == 'b' ? strtoul(text + 2, NULL, 10) : length;
        if (!buffer_reserve(out, count + LONGEST_COLORS)) return false;
        if (final == 'm') {
            take_rendition(&corrector, text, length);
        } else if (final == 'b') {
            memset(out->bytes + out->length, out->bytes[out->length - 1], count);
            out->length += count;
        } else if (!is_idle_charset(text)) {
            const bool moves = *text == '\r' || (final && strchr("ABCDGHd", final));
            if (!moves) send_colors(&corrector);
            put(out, text, length);
        }
    }
    if (!buffer_reserve(out, LONGEST_COLORS)) return false;
    send_colors(&corrector);
    return true;
}
