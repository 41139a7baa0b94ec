/* The terminal device on standard input and output: its modes, and I/O that never blocks. There is
 * one to a process. All but tty_prepare may be called from a signal handler. */
#ifndef DROVER_TERM_TTY_H
#define DROVER_TERM_TTY_H

#include "terminfo.h"

enum { TTY_GONE = -1 };

/* Spells out, ahead of time, what tty_take and tty_give_back will send. */
void tty_prepare(const Description *description, bool mouse);

/* Stops a background job until it is brought forward. */
void tty_await_foreground(void);

/* Raw input, the mouse, and a screen of our own. Taking it again only sets the modes again. */
bool tty_take(void);

/* Puts everything back, and swallows the reports and answers that are still on their way. */
void tty_give_back(void);

/* Says whether tty_give_back should wait for an answer. */
void tty_expect_answers(bool expected);

/* Each returns how many bytes it moved, which may be 0, or TTY_GONE. */
int tty_read(uint8_t *bytes, int size);
int tty_write(const char *bytes, int length);

#endif
