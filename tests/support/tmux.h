/* A command in a tmux server of the test's own, which ends with the test, however that ends.
 *
 *   Tmux *tmux = tmux_start(80, 24, "\"$DROVER\" --seed 1; echo status $?");
 *   tmux_await_text(tmux, "penned");
 *   tmux_keys(tmux, "Up Up q");
 *   tmux_await_text(tmux, "status 0");
 */
#ifndef TESTS_TMUX_H
#define TESTS_TMUX_H

#include "drover/base/clock.h"
#include "session.h"

typedef struct {
    char socket[128];
    char screen[1 << 18]; /* as last captured */
} Tmux;

/* Runs a line of sh in check_scratch(), with LC_ALL=C.UTF-8. The pane stays after it ends. */
PRINTF_LIKE(3, 4) Tmux *tmux_start(int width, int height, const char *format, ...);

/* Runs a tmux command, written as for sh. Its output is good until the next call. */
PRINTF_LIKE(2, 3) const char *tmux_run(Tmux *tmux, const char *format, ...);

/* Keys as tmux names them, with spaces between: "? Escape S-Left C-z Space". */
void tmux_keys(Tmux *tmux, const char *keys);
void tmux_bytes(Tmux *tmux, const char *bytes);
void tmux_mouse(Tmux *tmux, MouseAction action, int column, int row);
void tmux_resize(Tmux *tmux, int width, int height);

/* Each of these captures the screen afresh. Columns and rows are from 0. */
const char *tmux_capture(Tmux *tmux);
bool tmux_shows(Tmux *tmux, const char *text);
bool tmux_find(Tmux *tmux, const char *text, int *column, int *row);

/* Fails the test, and shows the screen, if the condition does not come true. */
#define TMUX_AWAIT(tmux, condition)                                                                \
    for (const double began = clock_seconds(); !(condition);)                                      \
    tmux_keep_waiting(tmux, began, __FILE__, __LINE__, #condition)

void tmux_await_text(Tmux *tmux, const char *text);
void tmux_await_no_text(Tmux *tmux, const char *text);
void tmux_keep_waiting(Tmux *tmux, double began, const char *file, int line, const char *what);

#endif
