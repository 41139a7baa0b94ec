/* What the user did, once the terminal's bytes are decoded. */
#ifndef DROVER_BASE_EVENT_H
#define DROVER_BASE_EVENT_H

#include "drover/base/common.h"

#define CONTROL(letter) ((letter) - 'A' + 1)

/* A key is its ASCII code, or one of these. */
enum {
    INPUT_TAB = '\t',
    INPUT_CTRL_L = 0x0c,
    INPUT_ENTER = '\r',
    INPUT_CTRL_Z = 0x1a,
    INPUT_ESCAPE = 0x1b,
    INPUT_BACKSPACE = 0x7f,
    INPUT_LEFT = 0x100,
    INPUT_RIGHT,
    INPUT_UP,
    INPUT_DOWN,
    INPUT_HOME,
    INPUT_END,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_DELETE,
    INPUT_OTHER,           /* a key with no name here, such as F5 or an accented letter */
    INPUT_SHIFT = 0x200,   /* added to an arrow key */
    INPUT_CONTROL = 0x400, /* to an arrow key or Delete */
    INPUT_ALT = 0x800      /* to any key; it then has no character */
};

typedef enum {
    EVENT_KEY, /* it has gone down, or is repeating */
    EVENT_MOVE,
    EVENT_PRESS,   /* of the left button */
    EVENT_RELEASE, /* likewise */
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_RIGHT_PRESS,
    EVENT_MIDDLE_PRESS,
    EVENT_KEY_UP, /* of a key that was `held`; few terminals report it */
    EVENT_PASTE   /* of one character, which may be '\n' or '\t'; it has no key */
} EventKind;

typedef struct {
    EventKind kind;
    int key;
    int column, row; /* of the pointer, from 0 */
    /* For the pointer: the left button is down, and a move without it makes up for a lost release.
     * For a key: it is down until an EVENT_KEY_UP says otherwise. */
    bool held;
    uint32_t character; /* the Unicode text that was typed or pasted, or 0 */
} Event;

/* 1 for a turn of the wheel up, -1 for one down, and 0 for any other event. */
static inline int event_wheel(const Event *event) {
    return (event->kind == EVENT_WHEEL_UP) - (event->kind == EVENT_WHEEL_DOWN);
}

#endif
