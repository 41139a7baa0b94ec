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

/* Tells tty_give_back how long an answer is worth waiting for. */
typedef enum { ANSWERS_NEVER, ANSWERS_PERHAPS, ANSWERS_SURELY } Answers;
void tty_expect_answers(Answers answers);

/* Signals the whole job, as the terminal would have done for a key such as Ctrl-C. */
void tty_signal_job(int number);

/* Each returns how many bytes it moved, which may be 0, or TTY_GONE. */
int tty_read(uint8_t *bytes, int size);
int tty_write(const char *bytes, int length);

#endif
