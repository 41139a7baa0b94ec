/* A state machine after ECMA-48, with the departures that rxvt, the Linux console and legacy mouse
 * reports make from it. Its rule is that no part of a sequence, known or not, whole or late, may
 * come out as a key, since nearly every letter and digit is a command. */
#include "drover/term/input.h"

#include <math.h>
#include <string.h>

#define ESCAPE_SECONDS 0.04  /* ESC followed by this much silence is the Esc key */
#define LATE_SECONDS 0.5     /* a '[' this soon after the Esc key is the rest of a sequence */
#define STALE_SECONDS 1.0    /* a sequence or paste left open this long may never be closed */
#define UNMARKED_SECONDS 0.1 /* the reads of one paste are closer together than this */

enum {
    ESC = 0x1b,
    NUMBER_LIMIT = 99999,
    PASTE_BEGINS = 200,
    UNMARKED_VARIETY = 7, /* nobody types so many different characters within one read */
    LEGACY_OFFSET = 32,
    LEGACY_LIMIT = 224
};

enum {
    BUTTON_MASK = 3,
    BUTTON_LEFT = 0,
    BUTTON_NONE = 3,
    BUTTON_MOTION = 32,
    BUTTON_WHEEL = 64,
    BUTTON_EXTRA = 128
};

static const Decoded nothing = {.kind = DECODED_NOTHING};

static Decoded key(int code) {
    return (Decoded){DECODED_EVENT, {.kind = EVENT_KEY, .key = code}};
}

static bool is_one_of(uint8_t byte, const char *set) {
    return byte && strchr(set, byte);
}

static Decoded enter(Decoder *decoder, DecoderState state) {
    decoder->state = state;
    decoder->count = 0;
    return nothing;
}

/* The terminal counts `x` and `y` from 1. Only SGR reports say which button was `released`. */
static Decoded mouse(Decoder *decoder, int code, int x, int y, bool released) {
    const int button = code & BUTTON_MASK;
    Event event = {.kind = EVENT_MOVE, .column = max_int(x - 1, 0), .row = max_int(y - 1, 0)};
    if (code < 0 || code >= BUTTON_EXTRA) return nothing;
    if (code & BUTTON_WHEEL) {
        if (released || button > 1) return nothing;
        event.kind = button ? EVENT_WHEEL_DOWN : EVENT_WHEEL_UP;
    } else if (code & BUTTON_MOTION) {
        decoder->held = button == BUTTON_LEFT;
    } else if (button == BUTTON_LEFT || (button == BUTTON_NONE && decoder->held)) {
        decoder->held = button == BUTTON_LEFT && !released;
        event.kind = decoder->held ? EVENT_PRESS : EVENT_RELEASE;
    }
    event.held = decoder->held;
    return (Decoded){DECODED_EVENT, event};
}

static int numbered_key(int number) {
    switch (number) {
    case 1:
    case 7: return INPUT_HOME;
    case 4:
    case 8: return INPUT_END;
    case 5: return INPUT_PAGE_UP;
    case 6: return INPUT_PAGE_DOWN;
    default: return INPUT_OTHER;
    }
}

static Decoded named_key(const Decoder *decoder, uint8_t final) {
    static const int arrows[] = {INPUT_UP, INPUT_DOWN, INPUT_RIGHT, INPUT_LEFT};
    /* xterm's last number is one more than a mask of modifiers, whose lowest bit is Shift. */
    const int modifiers = decoder->numbers[clamp_int(decoder->count - 1, 0, 1)];
    const int shift = modifiers > 0 && modifiers % 2 == 0 ? INPUT_SHIFT : 0;
    const bool keypad = decoder->opener == 'O';

    if (final >= 'A' && final <= 'D') return key(arrows[final - 'A'] + shift);
    if (final >= 'a' && final <= 'd' && decoder->count == 0) /* rxvt, with Shift or Ctrl */
        return key(arrows[final - 'a'] + (keypad ? 0 : INPUT_SHIFT));
    if (is_one_of(final, "HF")) return key(final == 'H' ? INPUT_HOME : INPUT_END);
    if (is_one_of(final, "~$^@")) return key(numbered_key(decoder->numbers[0]));
    if (keypad) return key(final == 'M' ? INPUT_ENTER : INPUT_OTHER);
    return is_one_of(final, "EGLPQSZu") ? key(INPUT_OTHER) : nothing;
}

static Decoded finish_sequence(Decoder *decoder, uint8_t final) {
    const int *numbers = decoder->numbers, count = decoder->count;
    decoder->state = DECODER_GROUND;
    if (decoder->marker == '<' && count == 3 && is_one_of(final, "Mm"))
        return mouse(decoder, numbers[0], numbers[1], numbers[2], final == 'm');
    if (decoder->marker == '?' && final == 'c') return (Decoded){.kind = DECODED_ATTRIBUTES};
    if (decoder->marker) return nothing;
    if (decoder->opener == 'O') return named_key(decoder, final);

    if (final == 'M' && count == 0) return enter(decoder, DECODER_MOUSE);
    if (final == 'M' && count == 3) /* urxvt */
        return mouse(decoder, numbers[0] - LEGACY_OFFSET, numbers[1], numbers[2], false);
    if (final == 'R' && count == 2)
        return (Decoded){DECODED_POSITION, {.column = numbers[1] - 1, .row = numbers[0] - 1}};
    if (final == '[' && count == 0) return enter(decoder, DECODER_FINAL); /* Linux's F1 to F5 */
    if (final == '~' && numbers[0] == PASTE_BEGINS) return enter(decoder, DECODER_PASTE);
    return named_key(decoder, final);
}

static Decoded in_sequence(Decoder *decoder, uint8_t byte) {
    const bool rxvt_shift = byte == '$' && decoder->count == 1 && !decoder->marker;
    decoder->doubtful = false;
    if (byte >= '@' || rxvt_shift) return finish_sequence(decoder, byte);

    if (byte >= '0' && byte <= '9') {
        decoder->count = max_int(decoder->count, 1);
        if (decoder->count > DECODER_NUMBERS) return nothing;
        int *number = &decoder->numbers[decoder->count - 1];
        *number = min_int(*number * 10 + byte - '0', NUMBER_LIMIT);
    } else if (byte == ';') {
        decoder->count = clamp_int(decoder->count + 1, 2, DECODER_NUMBERS + 1);
    } else {
        decoder->marker = byte;
    }
    return nothing;
}

static Decoded in_legacy_mouse(Decoder *decoder, uint8_t byte) {
    /* A position too large for its byte comes as zero, or wraps round. */
    int *numbers = decoder->numbers;
    numbers[decoder->count++] = byte < LEGACY_OFFSET ? LEGACY_LIMIT + byte : byte - LEGACY_OFFSET;
    if (decoder->count < DECODER_NUMBERS) return nothing;
    decoder->state = DECODER_GROUND;
    return mouse(decoder, numbers[0], numbers[1], numbers[2], false);
}

static Decoded in_paste(Decoder *decoder, uint8_t byte, double now) {
    static const uint8_t end[] = "\033[201~";
    decoder->since = now;
    decoder->count = byte == end[decoder->count] ? decoder->count + 1 : byte == ESC;
    return end[decoder->count] ? nothing : enter(decoder, DECODER_GROUND);
}

static Decoded in_ground(Decoder *decoder, uint8_t byte, double now) {
    decoder->state = byte == ESC ? DECODER_ESCAPE : DECODER_GROUND;
    decoder->since = now;
    if (byte == ESC || (byte & 0xc0) == 0x80) return nothing; /* UTF-8's first byte is the key */
    if (byte == '\n') return key(INPUT_ENTER);
    if (byte == '\b') return key(INPUT_BACKSPACE);
    return key(byte == 0 || byte >= 0x80 ? INPUT_OTHER : byte);
}

static Decoded open_sequence(Decoder *decoder, uint8_t opener, double now) {
    decoder->doubtful = now - decoder->since > LATE_SECONDS;
    decoder->since = now;
    decoder->opener = opener;
    decoder->marker = 0;
    memset(decoder->numbers, 0, sizeof decoder->numbers);
    return enter(decoder, DECODER_SEQUENCE);
}

static Decoded in_escape(Decoder *decoder, uint8_t byte, double now) {
    const bool reported = decoder->state == DECODER_AFTER_ESCAPE;
    if (is_one_of(byte, "[O")) return open_sequence(decoder, byte, now);
    if (is_one_of(byte, "]P_^X") && now - decoder->since <= LATE_SECONDS)
        return enter(decoder, DECODER_STRING);
    if (reported) return in_ground(decoder, byte, now);
    if (byte < ' ') {
        const Decoded control = in_ground(decoder, byte, now);
        return byte == ESC ? key(INPUT_ESCAPE) : control;
    }
    if (is_one_of(byte, "#%()*+N")) return enter(decoder, DECODER_FINAL);
    decoder->state = DECODER_GROUND;
    return byte == '\\' ? nothing : key(INPUT_OTHER); /* the end of a string, or Alt and a key */
}

/* Whether `byte` is better taken as a fresh start than as more of what is open. Alt-[ and Alt-]
 * open sequences that nothing will close, and must not cost the user their keys. */
static bool breaks_off(const Decoder *decoder, uint8_t byte, double now) {
    const bool stale = now - decoder->since > STALE_SECONDS;
    const bool command = byte == ' ' || (byte >= 'a' && byte <= 'z' && !is_one_of(byte, "cm"));
    switch (decoder->state) {
    case DECODER_SEQUENCE:
    case DECODER_FINAL: return byte < ' ' || (stale && command);
    case DECODER_MOUSE: return stale && (byte == ESC || byte == 'q');
    case DECODER_STRING: return stale || (byte < ' ' && byte != '\a');
    case DECODER_PASTE: return now - decoder->since > 2 * STALE_SECONDS;
    default: return false;
    }
}

static Decoded decode(Decoder *decoder, uint8_t byte, double now) {
    if (breaks_off(decoder, byte, now)) decoder->state = DECODER_GROUND;
    switch (decoder->state) {
    case DECODER_ESCAPE:
    case DECODER_AFTER_ESCAPE: return in_escape(decoder, byte, now);
    case DECODER_SEQUENCE: return in_sequence(decoder, byte);
    case DECODER_FINAL: decoder->state = DECODER_GROUND; return key(INPUT_OTHER);
    case DECODER_MOUSE: return in_legacy_mouse(decoder, byte);
    case DECODER_STRING: return byte == '\a' ? enter(decoder, DECODER_GROUND) : nothing;
    case DECODER_PASTE: return in_paste(decoder, byte, now);
    case DECODER_GROUND: break;
    }
    return in_ground(decoder, byte, now);
}

static Decoded settle(Decoder *decoder) {
    const bool escape = decoder->state == DECODER_ESCAPE;
    decoder->state = escape ? DECODER_AFTER_ESCAPE : DECODER_GROUND;
    return key(escape ? INPUT_ESCAPE : decoder->opener);
}

static bool is_text(const Decoded *item) {
    const int code = item->event.key;
    return (code >= ' ' && code < INPUT_BACKSPACE) || code == INPUT_TAB || code == INPUT_ENTER;
}

/* GNU screen and the Linux console do not mark a paste, but its variety gives it away. */
static int drop_unmarked_paste(Decoder *decoder, Decoded *items, int count, double now) {
    bool seen[INPUT_BACKSPACE] = {false};
    int variety = 0, kept = 0;
    for (int i = 0; i < count; i++) {
        if (!is_text(&items[i])) continue;
        variety += !seen[items[i].event.key];
        seen[items[i].event.key] = true;
    }
    if (variety < (now < decoder->unmarked_until ? 2 : UNMARKED_VARIETY)) return count;

    decoder->unmarked_until = now + UNMARKED_SECONDS;
    for (int i = 0; i < count; i++)
        if (!is_text(&items[i])) items[kept++] = items[i];
    return kept;
}

int decoder_read(Decoder *decoder, const uint8_t *bytes, int length, double now, Decoded *out) {
    int count = 0;
    if (length == 0 && now >= decoder_deadline(decoder)) out[count++] = settle(decoder);
    for (int i = 0; i < length; i++) {
        out[count] = decode(decoder, bytes[i], now);
        count += out[count].kind != DECODED_NOTHING;
    }
    return drop_unmarked_paste(decoder, out, count, now);
}

double decoder_deadline(const Decoder *decoder) {
    const bool lone_opener = decoder->state == DECODER_SEQUENCE && decoder->doubtful;
    if (decoder->state != DECODER_ESCAPE && !lone_opener) return INFINITY;
    return decoder->since + ESCAPE_SECONDS;
}
