/* A report is CSI code:shifted:latin ; modifiers:action ; text u, and all but the code may be left
 * out. Arrows and the keys near them keep their usual final byte in place of the u. */
#include "key_reports.h"

#include <stdlib.h>
#include <string.h>

#define FOCUS_LOST "\033[O"

enum { FEATURE_RELEASES = 2, FEATURE_ALL_KEYS = 8 };
enum { SHIFT = 1, ALT = 2, CONTROL = 4, CAPS_LOCK = 64, NUM_LOCK = 128 };
enum { ACTION_RELEASE = 3 };
enum { FIRST_FUNCTIONAL = 0xe000, LAST_FUNCTIONAL = 0xf8ff, LAST_CHARACTER = 0x10ffff };
enum { FIELDS = 3, PARTS = 3, CONTROL_MASK = 0x1f, FIRST_PASTE_MARK = 200 };

typedef struct {
    int code, shifted, latin; /* the key by itself, with Shift, and on a Latin keyboard */
    int modifiers, action;
    int text; /* its first character */
    char final;
} Report;

static const struct {
    char final;
    int code, keypad_code, key;
} NAMED[] = {
    {'A', 1, 57419, INPUT_UP},      {'B', 1, 57420, INPUT_DOWN},
    {'C', 1, 57418, INPUT_RIGHT},   {'D', 1, 57417, INPUT_LEFT},
    {'H', 1, 57423, INPUT_HOME},    {'F', 1, 57424, INPUT_END},
    {'~', 7, 57423, INPUT_HOME},    {'~', 8, 57424, INPUT_END},
    {'~', 5, 57421, INPUT_PAGE_UP}, {'~', 6, 57422, INPUT_PAGE_DOWN},
    {'~', 3, 57426, INPUT_DELETE},  {'u', '\r', 57414, INPUT_ENTER},
};

static bool parse(const char *body, Report *report) {
    int numbers[FIELDS][PARTS] = {{0}};
    for (int field = 0, part = 0;; body++) {
        const long number = *body >= '0' && *body <= '9' ? strtol(body, NULL, 10) : 0;
        if (field < FIELDS && part < PARTS && number <= LAST_CHARACTER)
            numbers[field][part] = (int)number;
        body += strspn(body, "0123456789");
        if (*body != ':' && *body != ';') break;
        part = *body == ':' ? part + 1 : 0;
        field += *body == ';';
    }
    *report = (Report){.code = numbers[0][0],
                       .shifted = numbers[0][1],
                       .latin = numbers[0][2],
                       .modifiers = max_int(numbers[1][0] - 1, 0),
                       .action = numbers[1][1],
                       .text = numbers[2][0],
                       .final = *body};
    return *body && strchr("ABCDEFHPQS~u", *body);
}

/* Shift, Control and the like, and the three locks. */
static bool is_modifier(int code) {
    return (code >= 57358 && code <= 57360) || (code >= 57441 && code <= 57454);
}

static bool is_arrow(int key) {
    return key >= INPUT_LEFT && key <= INPUT_DOWN;
}

/* With Alt, Esc is not that key. */
int key_with_modifiers(int key, int modifiers) {
    if (modifiers & ALT && key == INPUT_ESCAPE) key = INPUT_OTHER;
    return key | (modifiers & SHIFT && is_arrow(key) ? INPUT_SHIFT : 0) |
           (modifiers & CONTROL && (is_arrow(key) || key == INPUT_DELETE) ? INPUT_CONTROL : 0) |
           (modifiers & ALT ? INPUT_ALT : 0);
}

static bool is_letter(int code) {
    return (code | ' ') >= 'a' && (code | ' ') <= 'z';
}

static int named_key(const Report *report) {
    for (int i = 0; i < LENGTH(NAMED); i++)
        if ((report->final == NAMED[i].final && report->code == NAMED[i].code) ||
            report->code == NAMED[i].keypad_code)
            return NAMED[i].key;
    return report->final == 'u' ? 0 : INPUT_OTHER;
}

static uint32_t character_of(const Report *report) {
    if (report->final != 'u' || report->modifiers & ~(SHIFT | CAPS_LOCK | NUM_LOCK))
        return (uint32_t)report->text;
    const int typed = report->modifiers & SHIFT && report->shifted ? report->shifted : report->code;
    const bool functional = typed >= FIRST_FUNCTIONAL && typed <= LAST_FUNCTIONAL;
    const bool control = typed < ' ' || typed == INPUT_BACKSPACE;
    return (uint32_t)(report->text ? report->text : functional || control ? 0 : typed);
}

/* Caps Lock changes the text but not the key, and so does another alphabet. */
static int key_of(const Report *report) {
    const int named = named_key(report), character = (int)character_of(report);
    const int latin = report->code < 0x80 ? report->code : report->latin;
    const bool shift = report->modifiers & SHIFT;
    if (named) return named;
    if (character && character < 0x80 && !is_letter(character)) return character;
    if (!latin && is_letter(character)) return character;
    if (latin == 0 || latin >= 0x80) return INPUT_OTHER;
    if (latin < ' ' || latin == INPUT_BACKSPACE)
        return shift && latin == INPUT_TAB ? INPUT_OTHER : latin;
    if (!character) {
        const bool control = (report->modifiers & ~(SHIFT | CAPS_LOCK | NUM_LOCK)) == CONTROL;
        return control && latin > '@' && latin != '`' ? latin & CONTROL_MASK : INPUT_OTHER;
    }
    if (!shift) return latin;
    static const char plain[] = "[],./=-", shifted[] = "{}<>?+_";
    const char *sign = strchr(plain, latin);
    return is_letter(latin) ? latin & ~' ' : sign ? shifted[sign - plain] : INPUT_OTHER;
}

static void release_at(KeyReports *reports, int index, KeyEvents *out) {
    out->events[out->count++] = (Event){EVENT_KEY_UP, .key = reports->down[index].key};
    reports->down[index] = reports->down[--reports->down_count];
}

static int find_down(const KeyReports *reports, int code) {
    for (int i = 0; i < reports->down_count; i++)
        if (reports->down[i].code == code) return i;
    return -1;
}

/* `code` names the physical key, or is 0 if no release will come. */
static void press(KeyReports *reports, int code, Event event, KeyEvents *out) {
    int index = find_down(reports, code);
    if (index >= 0 && reports->down[index].key != event.key) {
        release_at(reports, index, out);
        index = -1;
    }
    if (index < 0 && code && reports->releases && reports->down_count < KEYS_DOWN_MAX) {
        index = reports->down_count++;
        reports->down[index].code = code;
        reports->down[index].key = event.key;
    }
    event.held = index >= 0;
    out->events[out->count++] = event;
}

void key_reports_press(KeyReports *reports, int key, KeyEvents *out) {
    const int plain = key & ~(INPUT_SHIFT | INPUT_CONTROL | INPUT_ALT);
    out->count = 0;
    press(reports, is_arrow(plain) ? -plain : 0, (Event){EVENT_KEY, .key = key}, out);
}

static void take_report(KeyReports *reports, const Report *report, KeyEvents *out) {
    const int code = report->final == 'u' ? report->code : -named_key(report);
    if (report->action == ACTION_RELEASE) {
        const int index = find_down(reports, code);
        if (index >= 0) release_at(reports, index, out);
    } else if (!is_modifier(report->code)) {
        Report without_alt = *report;
        without_alt.modifiers &= ~ALT;
        const int key = key_of(&without_alt);
        const Event event = {EVENT_KEY, key_with_modifiers(key, report->modifiers),
                             .character = report->modifiers & ALT ? 0 : character_of(report)};
        const bool followed = key >= ' ' && key != INPUT_OTHER;
        press(reports, followed ? code : 0, event, out);
    }
}

static void release_all(KeyReports *reports, KeyEvents *out) {
    while (reports->down_count > 0) release_at(reports, 0, out);
}

bool key_reports_decode(KeyReports *reports, const char *sequence, KeyEvents *out) {
    const bool answer = sequence[2] == '?';
    Report report;
    out->count = 0;
    if (strcmp(sequence, FOCUS_LOST) == 0) {
        release_all(reports, out); /* they will come up in some other window */
        return true;
    }
    if (sequence[1] != '[' || !parse(sequence + 2 + answer, &report)) return false;
    if (answer && report.final == 'u') {
        reports->offered = true;
        reports->releases = report.code & FEATURE_RELEASES && report.code & FEATURE_ALL_KEYS;
        release_all(reports, out); /* we have been stopped since they went down */
        return true;
    }
    if (answer || (report.final == '~' && report.code >= FIRST_PASTE_MARK)) return false;
    take_report(reports, &report, out);
    return true;
}
