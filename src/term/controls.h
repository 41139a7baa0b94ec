/* The things that a terminal can be told to do, and how each is spelt in bytes. */
#ifndef DROVER_TERM_CONTROLS_H
#define DROVER_TERM_CONTROLS_H

#include "drover/canvas/ink.h"

typedef enum {
    CONTROL_MOVE_TO,   /* a row and a column, from 0 */
    CONTROL_TO_COLUMN, /* a column */
    CONTROL_LEFT,      /* these four take a distance */
    CONTROL_RIGHT,
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_LEFT_ONE,
    CONTROL_RIGHT_ONE,
    CONTROL_UP_ONE,
    CONTROL_DOWN_ONE,
    CONTROL_RETURN,
    CONTROL_CLEAR, /* and go to the top left */
    CONTROL_PLAIN,
    CONTROL_BOLD,
    CONTROL_REVERSE,
    CONTROL_UNDERLINE,
    CONTROL_COLOR, /* an index into the palette */
    CONTROL_HIDE_CURSOR,
    CONTROL_SHOW_CURSOR,
    CONTROL_OWN_SCREEN,
    CONTROL_SHELL_SCREEN,
    CONTROL_COUNT
} Control;

enum { SEQUENCE_MAX = 47 };

/* Unterminated. It is empty if the terminal has no such control. */
typedef struct {
    uint8_t length;
    char bytes[SEQUENCE_MAX];
} Sequence;

/* Arguments that the control does not take are ignored. */
typedef Sequence Speller(Control control, int first, int second);

/* What a painter must know of a terminal. */
typedef struct {
    Speller *spell;
    ColorDepth depth;
    bool corner_scrolls; /* a character in the bottom right cell would scroll the screen */
} Dialect;

/* The spelling of xterm and of every terminal that imitates it. */
Sequence spell_ansi(Control control, int first, int second);

/* Leaves the sequence as it was, and returns false, if there is no room. */
bool sequence_append(Sequence *sequence, const char *bytes, size_t length);

/* The shortest way to change the pen. */
Sequence sequence_restyle(Speller *spell, Style from, Style to);

#endif
