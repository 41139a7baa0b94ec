/* The terminal device on standard input and output: its modes, and output that never
 * blocks. There is one to a process. curses cannot do this part: it does not know of the mouse and
 * paste modes, restores nothing after a crash, and leaves late replies for the shell to read. */
#ifndef DROVER_TERM_TTY_H
#define DROVER_TERM_TTY_H

#include "drover/link/pacer.h"
#include "drover/term/terminfo.h"

enum { TTY_GONE = -1 };
enum { CTRL_C = 0x03, CTRL_BACKSLASH = 0x1c };

/* Waits to be in the foreground, and comes before the rest. It fails with errno set. */
bool tty_prepare(void);

/* Raw input, the mouse, and a screen of our own. Taking it again only sets the modes again. The
 * pacer will say how long an answer is worth waiting for, on leaving. */
bool tty_take(const TerminalKind *kind, const Pacer *pacer);

/* Turns on the kitty keyboard protocol until the terminal is given back. Not in mid-frame. */
void tty_report_keys(void);

/* False once a thread that has crashed is giving it back; the others must then keep off it. */
bool tty_is_taken(void);

/* Puts everything back, and swallows the reports and answers that are still on their way. */
void tty_give_back(void);

/* From now on it waits only as long as a working link needs. A fatal signal does the same. */
void tty_hurry(void);

/* Sleeps until one of the `wanted` is ready, and returns those that are: none at the deadline or
 * after a signal. A terminal that has gone is ready, and the transfer then fails. */
enum { TTY_INPUT = 1, TTY_OUTPUT = 2, TTY_SIGNAL = 4 };
int tty_wait(int wanted, double deadline);

/* For a signal handler: ends a wait for TTY_SIGNAL, on whichever thread that is. */
void tty_wake(void);

/* Signals the whole job, as the terminal would have done for a key such as Ctrl-C. */
void tty_signal_job(int number);

/* Returns how many bytes it moved, which may be 0, or TTY_GONE. */
int tty_write(const char *bytes, int length);

#endif
