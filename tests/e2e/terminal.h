/* What the tests of the terminal share. */
#ifndef TESTS_E2E_TERMINAL_H
#define TESTS_E2E_TERMINAL_H

#include "support/pty.h"

/* A pasture that is cheap to run. */
#define FEW_SHEEP "\"$DROVER\" --seed 1 --count 60"

/* Starts FEW_SHEEP at 80x24 with the variables and options, and waits for the picture. */
Pty *start_pasture(const char *variables, const char *options);

/* Waits for the first picture to be complete. */
void await_pasture(Pty *pty);

bool dog_is_at(const Pty *pty, int column, int row);
void hover_and_await_dog(Pty *pty, int column, int row);

/* Whether a moment passes with no output. */
bool is_quiet(Pty *pty);

/* Pauses, and waits until the last of the picture has come. */
void pause_and_settle(Pty *pty);

/* The status line's count of sheep, and its clock within the first minute; or -1. */
int sheep_shown(Pty *pty);
int seconds_shown(Pty *pty);

/* An arrow key, spelt as given; then hover, hold and wheel at a column of the upper field. */
void check_arrow_key(Pty *pty, const char *down_arrow);
void check_mouse(Pty *pty, int column);

/* q must end the program with status 0 and leave the terminal as it was. */
void quit_and_check_tidy(Pty *pty);

#endif
