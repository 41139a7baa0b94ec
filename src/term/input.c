/* What curses does not know as a key, it hands over a byte at a time. That includes replies and
 * paste marks, and mouse reports too, since getmouse() cannot tell hover from drag and under many
 * entries stops at column 223. The rule here is that no part of a sequence, known or not, whole or
 * late, may come out as a key, since nearly every letter and digit is a command. */
#include "input.h"

#include <stdlib.h>
#include <string.h>

#include <curses.h>

#define LATE_SECONDS 0.5     /* a '[' this soon after the Esc key is the rest of a sequence */
#define STALE_SECONDS 1.0    /* a sequence or paste left open this long may never be closed */
#define UNMARKED_SECONDS 0.1 /* the reads of one paste are closer together than this */

enum {
    ESC = 0x1b,
    ESCAPE_MILLISECONDS = 40, /* ESC followed by this much silence is the Esc key */
    UNMARKED_VARIETY = 7,     /* nobody types so many different characters within one read */
    NUMBER_LIMIT = 99999,
    LEGACY_OFFSET = 32,
    LEGACY_LIMIT = 224
};

enum { LEFT_BUTTON = 0, NO_BUTTON = 3, MOTION_BIT = 32, WHEEL_BIT = 64, EXTRA_BIT = 128 };

/* Entries list only what a key sends in application mode, which we leave off so that the keypad
 * types digits, and they often describe some other emulator. So curses is taught the usual forms.
 */
static const struct {
    int code, key;
    const char *forms[6]; /* after ESC; # is a modifier digit without Shift, and % one with it */
} keys[] = {
    {KEY_UP, INPUT_UP, {"[A", "OA", "Oa", "[1;#A", "O#A"}},
    {KEY_DOWN, INPUT_DOWN, {"[B", "OB", "Ob", "[1;#B", "O#B"}},
    {KEY_RIGHT, INPUT_RIGHT, {"[C", "OC", "Oc", "[1;#C", "O#C"}},
    {KEY_LEFT, INPUT_LEFT, {"[D", "OD", "Od", "[1;#D", "O#D"}},
    {KEY_SR, INPUT_UP + INPUT_SHIFT, {"[a", "[1;%A", "O%A"}},
    {KEY_SF, INPUT_DOWN + INPUT_SHIFT, {"[b", "[1;%B", "O%B"}},
    {KEY_SRIGHT, INPUT_RIGHT + INPUT_SHIFT, {"[c", "[1;%C", "O%C"}},
    {KEY_SLEFT, INPUT_LEFT + INPUT_SHIFT, {"[d", "[1;%D", "O%D"}},
    {KEY_HOME, INPUT_HOME, {"[H", "OH", "[1~", "[7~", "[1;#H", "[1;%H"}},
    {KEY_END, INPUT_END, {"[F", "OF", "[4~", "[8~", "[1;#F", "[1;%F"}},
    {KEY_PPAGE, INPUT_PAGE_UP, {"[5~", "[5$", "[5^", "[5;#~", "[5;%~"}},
    {KEY_NPAGE, INPUT_PAGE_DOWN, {"[6~", "[6$", "[6^", "[6;#~", "[6;%~"}},
    {KEY_ENTER, INPUT_ENTER, {"OM"}},
    {KEY_BACKSPACE, INPUT_BACKSPACE, {NULL}},
    {KEY_SUSPEND, INPUT_CTRL_Z, {NULL}},
    {0, INPUT_OTHER, {"[1;#R", "[1;%R"}}, /* no keys: F3 must not hide a cursor position */
};

static void teach_key(const char *form, int code) {
    char text[16];
    snprintf(text, sizeof text, "\033%s", form);
    char *digit = strpbrk(text, "#%");
    for (const char *value = !digit ? "1" : *digit == '#' ? "1357" : "2468"; *value; value++) {
        if (digit) *digit = *value;
        define_key(text, 0);
        if (code) define_key(text, code);
    }
}

void input_start(InputReader *reader, const Renderer *renderer) {
    memset(reader, 0, sizeof *reader);
    reader->renderer = renderer;
    renderer_select(renderer);
    raw(); /* tty.c sets the modes, but curses must know not to wait for whole lines */
    noecho();
    meta(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    if (!getenv("ESCDELAY")) set_escdelay(ESCAPE_MILLISECONDS);
    define_key(NULL, KEY_MOUSE);
    for (int i = 0; i < LENGTH(keys); i++)
        for (int j = 0; j < LENGTH(keys[i].forms) && keys[i].forms[j]; j++)
            teach_key(keys[i].forms[j], keys[i].code);
}

static void add_key(InputReader *reader, int key) {
    reader->items[reader->count++] = (InputItem){.event = {.kind = EVENT_KEY, .key = key}};
}

static int key_of_code(int code) {
    for (int i = 0; i < LENGTH(keys); i++)
        if (keys[i].code == code) return keys[i].key;
    return INPUT_OTHER;
}

static bool is_one_of(int byte, const char *set) {
    return byte && strchr(set, byte);
}

static void enter(InputReader *reader, ReadingState state) {
    reader->state = state;
    reader->length = 0;
}

/* The terminal counts `x` and `y` from 1. Only SGR reports say which button was `released`. */
static void add_mouse(InputReader *reader, int code, int x, int y, bool released) {
    const int button = code & NO_BUTTON;
    Event event = {.kind = EVENT_MOVE, .column = max_int(x - 1, 0), .row = max_int(y - 1, 0)};
    if (code < 0 || code >= EXTRA_BIT) return;
    if (code & WHEEL_BIT) {
        if (released || button > 1) return;
        event.kind = button ? EVENT_WHEEL_DOWN : EVENT_WHEEL_UP;
    } else if (code & MOTION_BIT) {
        reader->held = button == LEFT_BUTTON;
    } else if (button == LEFT_BUTTON || (button == NO_BUTTON && reader->held)) {
        reader->held = button == LEFT_BUTTON && !released;
        event.kind = reader->held ? EVENT_PRESS : EVENT_RELEASE;
    }
    event.held = reader->held;
    reader->items[reader->count++] = (InputItem){.event = event};
}

static void finish_sequence(InputReader *reader, int final) {
    const char *body = reader->sequence + 1;
    const bool sgr = body[1] == '<', marked = is_one_of(body[1], "<=>?");
    int numbers[3] = {0}, count = 0;
    for (char *at = reader->sequence + 1 + sgr; count < 3 && (count == 0 || *at == ';'); count++)
        numbers[count] = (int)clamp_double((double)strtol(at + 1, &at, 10), 0, NUMBER_LIMIT);
    const int late_key = key_defined(reader->sequence);

    enter(reader, READING_KEYS);
    if (late_key > 0)
        add_key(reader, key_of_code(late_key));
    else if (strcmp(body, "[200~") == 0)
        enter(reader, READING_PASTE);
    else if (strcmp(body, "[M") == 0)
        enter(reader, READING_MOUSE);
    else if (strcmp(body, "[[") == 0) /* Linux's F1 to F5 */
        enter(reader, READING_FINAL);
    else if (count == 3 && is_one_of(final, sgr ? "Mm" : "M")) /* SGR, or urxvt's form */
        add_mouse(reader, numbers[0] - (sgr ? 0 : LEGACY_OFFSET), numbers[1], numbers[2],
                  final == 'm');
    else if (count == 2 && final == 'R' && !marked)
        reader->items[reader->count++] =
            (InputItem){{.column = numbers[1] - 1, .row = numbers[0] - 1}, true};
    else if (!marked && (*body == 'O' || is_one_of(final, "~$^@EGLPQSZu")))
        add_key(reader, INPUT_OTHER);
}

static void in_sequence(InputReader *reader, int byte) {
    const size_t digits = strspn(reader->sequence + 2, "0123456789");
    const bool rxvt_shift = byte == '$' && digits > 0 && !reader->sequence[2 + digits];
    reader->doubtful = false;
    if (reader->length + 1 < LENGTH(reader->sequence))
        reader->sequence[reader->length++] = (char)byte;
    if (byte >= '@' || rxvt_shift) finish_sequence(reader, byte);
}

static void in_legacy_mouse(InputReader *reader, int byte) {
    /* A position too large for its byte comes as zero, or wraps round. */
    uint8_t *numbers = (uint8_t *)reader->sequence;
    numbers[reader->length++] = (uint8_t)(byte + LEGACY_LIMIT);
    if (reader->length < 3) return;
    enter(reader, READING_KEYS);
    add_mouse(reader, numbers[0], numbers[1], numbers[2], false);
}

/* Only the answer to COLOR_PROBE matters, and `length` is how much of it has come. */
static void in_string(InputReader *reader, int code) {
    static const char answer[] = COLOR_PROBE_ANSWER;
    if (code == '\a') reader->state = READING_KEYS;
    if (reader->length < 0 || !answer[reader->length]) return;
    reader->length = code == answer[reader->length] ? reader->length + 1 : -1;
    reader->defines_colors |= reader->length == (int)strlen(answer);
}

static void in_paste(InputReader *reader, int code, double now) {
    static const char end[] = "\033[201~";
    reader->since = now;
    reader->length = code == end[reader->length] ? reader->length + 1 : code == ESC;
    if (!end[reader->length]) enter(reader, READING_KEYS);
}

static void in_keys(InputReader *reader, int code, double now) {
    reader->state = code == ESC ? READING_ESCAPE : READING_KEYS;
    reader->since = now;
    if (code >= KEY_MIN)
        add_key(reader, key_of_code(code));
    else if (code == '\n' || code == '\b')
        add_key(reader, code == '\n' ? INPUT_ENTER : INPUT_BACKSPACE);
    else if (code != ESC && (code & 0xc0) != 0x80) /* UTF-8's first byte is the key */
        add_key(reader, code == 0 || code >= 0x80 ? INPUT_OTHER : code);
}

static void in_escape(InputReader *reader, int code, double now) {
    const bool late = now - reader->since > LATE_SECONDS;
    const bool reported = reader->state == READING_LATE_ESCAPE;
    const int byte = code < KEY_MIN ? code : 0;
    if (is_one_of(byte, "[O")) {
        memset(reader->sequence, 0, sizeof reader->sequence);
        reader->length = sprintf(reader->sequence, "\033%c", byte);
        reader->state = READING_SEQUENCE;
        reader->doubtful = late;
        reader->since = now;
    } else if (is_one_of(byte, "]P_^X") && !late) {
        enter(reader, READING_STRING);
    } else if (reported || byte < ' ') {
        if (!reported && (code == ESC || code >= KEY_MIN)) add_key(reader, INPUT_ESCAPE);
        in_keys(reader, code, now);
    } else if (is_one_of(byte, "#%()*+N")) {
        enter(reader, READING_FINAL);
    } else {
        enter(reader, READING_KEYS);
        if (byte != '\\') add_key(reader, INPUT_OTHER); /* Alt and a key, or a string's end */
    }
}

/* Whether `code` is better taken as a fresh start than as more of what is open. Alt-[ and Alt-]
 * open sequences that nothing will close, and must not cost the user their keys. */
static bool breaks_off(const InputReader *reader, int code, double now) {
    const bool stale = now - reader->since > STALE_SECONDS, key = code >= KEY_MIN;
    const bool command = code == ' ' || (code >= 'a' && code <= 'z' && !is_one_of(code, "cm"));
    switch (reader->state) {
    case READING_SEQUENCE:
    case READING_FINAL: return key || code < ' ' || (stale && command);
    case READING_MOUSE: return key || (stale && (code == ESC || code == 'q'));
    case READING_STRING: return key || stale || (code < ' ' && code != '\a');
    case READING_PASTE: return now - reader->since > 2 * STALE_SECONDS;
    default: return false;
    }
}

static void take_code(InputReader *reader, int code, double now) {
    if (breaks_off(reader, code, now)) reader->state = READING_KEYS;
    switch (reader->state) {
    case READING_KEYS: in_keys(reader, code, now); break;
    case READING_ESCAPE:
    case READING_LATE_ESCAPE: in_escape(reader, code, now); break;
    case READING_SEQUENCE: in_sequence(reader, code); break;
    case READING_FINAL: in_keys(reader, 0, now); break;
    case READING_MOUSE: in_legacy_mouse(reader, code); break;
    case READING_STRING: in_string(reader, code); break;
    case READING_PASTE: in_paste(reader, code, now); break;
    }
}

/* Nothing more has come, though curses has waited after an ESC. */
static void settle(InputReader *reader) {
    const bool escape = reader->state == READING_ESCAPE;
    if (!escape && !(reader->state == READING_SEQUENCE && reader->doubtful)) return;
    reader->state = escape ? READING_LATE_ESCAPE : READING_KEYS;
    add_key(reader, escape ? INPUT_ESCAPE : reader->sequence[1]);
}

static bool is_text(const InputItem *item) {
    const int key = item->event.key;
    return (key >= ' ' && key < INPUT_BACKSPACE) || key == INPUT_TAB || key == INPUT_ENTER;
}

/* GNU screen and the Linux console do not mark a paste, but its variety gives it away. */
static void drop_unmarked_paste(InputReader *reader, double now) {
    InputItem *items = reader->items;
    bool seen[INPUT_BACKSPACE] = {false};
    int variety = 0, kept = 0;
    for (int i = 0; i < reader->count; i++) {
        if (!is_text(&items[i])) continue;
        variety += !seen[items[i].event.key];
        seen[items[i].event.key] = true;
    }
    if (variety < (now < reader->unmarked_until ? 2 : UNMARKED_VARIETY)) return;

    reader->unmarked_until = now + UNMARKED_SECONDS;
    for (int i = 0; i < reader->count; i++)
        if (!is_text(&items[i])) items[kept++] = items[i];
    reader->count = kept;
}

/* Not get_wch(), which after a byte that is not UTF-8, as in a legacy mouse report or from a
 * Latin-1 terminal, throws away the keys that follow. */
int input_read(InputReader *reader, double now) {
    int codes = 0;
    renderer_select(reader->renderer);
    reader->count = 0;
    for (int code; codes < INPUT_BATCH && (code = getch()) != ERR; codes++)
        take_code(reader, code, now);
    if (codes < INPUT_BATCH) settle(reader);
    drop_unmarked_paste(reader, now);
    return codes;
}
