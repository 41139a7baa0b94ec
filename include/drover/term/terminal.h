/* The user's terminal: events in, and canvases out as fast as the link to it can carry them. It
 * sees to resizes, Ctrl-L, Ctrl-Z, Ctrl-C and signals itself. Times are clock_seconds(). */
#ifndef DROVER_TERM_TERMINAL_H
#define DROVER_TERM_TERMINAL_H

#include "drover/base/event.h"
#include "drover/term/delivery.h"
#include "drover/term/terminfo.h"

typedef struct Terminal Terminal;

typedef struct {
    ColorChoice color;
    bool mouse;
    bool plain_keys;  /* Ctrl-L and Ctrl-Z are events like any other */
    double bandwidth; /* bytes a second at most; 0 for the default */
} TerminalOptions;

/* What happened during a wait. */
typedef struct {
    const Event *events; /* the terminal's, until the next wait */
    int event_count;
    bool wiped;             /* the picture is lost or the size has changed, so it needs a frame */
    bool resumed;           /* the program has been stopped */
    double stopped_seconds; /* or the length of the wait, if it was stopped without warning */
    bool ended;             /* by a signal or Ctrl-C; close the terminal now */
} TerminalActivity;

/* Only looks, so that a caller can still fail without a flash of the screen. */
Terminal *terminal_open(const TerminalOptions *options, Error *error);

/* If a signal or Ctrl-C comes while the caller is busy with something long, another thread calls
 * `last_words`, gives the terminal back and ends the program by that signal. */
typedef void LastWords(void *context);
bool terminal_take(Terminal *terminal, LastWords *last_words, void *context, Error *error);

/* Leaves the terminal as it was found. If a signal ended the run, this raises it again. */
void terminal_close(Terminal *terminal);

Display terminal_display(const Terminal *terminal);

/* Sleeps until `deadline`, which may be INFINITY, or until something happens. It fails if the
 * terminal has gone. */
bool terminal_wait(Terminal *terminal, double deadline, TerminalActivity *activity, Error *error);

/* Whether the link has room for a frame that has fallen due `interval` seconds after the last. If
 * not, drop the frame. */
bool terminal_admits_frame(Terminal *terminal, double interval);

/* Sends as much as the link has room for, most urgent first, in one write that never blocks. If
 * nothing has changed, nothing is sent. */
bool terminal_show(Terminal *terminal, const Picture *picture, Delivery *delivery, Error *error);

Budget terminal_budget(const Terminal *terminal);

/* Up so many steps, or down if that is negative. */
void terminal_change_budget(Terminal *terminal, int steps);

#endif
