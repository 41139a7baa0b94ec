#include "terminal.h"

#include <stdlib.h>
#include <string.h>

#define SETTLED_SECONDS 0.1
#define REPEAT_SECONDS 0.03

Pty *start_pasture(const char *variables, const char *options) {
    Pty *pty = pty_start(80, 24, "cd %s && exec env %s " FEW_SHEEP " %s", check_scratch(),
                         variables, options);
    await_pasture(pty);
    return pty;
}

void await_pasture(Pty *pty) {
    pty_await_text(pty, "penned");
    pty_await_text(pty, "quit");
    pty_await_text(pty, "@");
}

bool dog_is_at(const Pty *pty, int column, int row) {
    return pty->screen.cells[row][column].glyph == '@';
}

void hover_and_await_dog(Pty *pty, int column, int row) {
    pty_mouse(pty, MOUSE_HOVER, column, row);
    PTY_AWAIT(pty, dog_is_at(pty, column, row));
}

bool is_quiet(Pty *pty) {
    const long before = pty->received;
    pty_pump_for(pty, SETTLED_SECONDS);
    return pty->received == before;
}

void pause_and_settle(Pty *pty) {
    pty_send(pty, " ");
    pty_await_text(pty, "paused");
    PTY_AWAIT(pty, is_quiet(pty));
}

int sheep_shown(Pty *pty) {
    const char *penned = strstr(emulator_text(&pty->screen), "penned");
    const char *slash = penned ? strchr(penned, '/') : NULL;
    return slash ? (int)strtol(slash + 1, NULL, 10) : -1;
}

int seconds_shown(Pty *pty) {
    const char *clock = strstr(emulator_text(&pty->screen), " 0:");
    return clock ? (int)strtol(clock + strlen(" 0:"), NULL, 10) : -1;
}

static int dog_row(const Pty *pty) {
    int column, row;
    return emulator_find(&pty->screen, '@', &column, &row) ? row : -1;
}

/* A tap may move the dog less than a row. Returns the row that it is then in. */
static int repeat_key(Pty *pty, const char *key) {
    pty_send(pty, "%s", key);
    pty_pump_for(pty, REPEAT_SECONDS);
    return dog_row(pty);
}

void check_arrow_key(Pty *pty, const char *down_arrow) {
    PTY_AWAIT(pty, dog_row(pty) >= 0);
    const int row = dog_row(pty);
    PTY_AWAIT(pty, repeat_key(pty, down_arrow) > row);
}

void check_mouse(Pty *pty, int column) {
    const int row = pty->screen.height / 8;
    PTY_AWAIT(pty, pty->screen.modes[MODE_HOVER]);
    hover_and_await_dog(pty, column, row);

    const int before = sheep_shown(pty);
    pty_mouse(pty, MOUSE_PRESS, column, row);
    PTY_AWAIT(pty, sheep_shown(pty) > before + 1);
    pty_mouse(pty, MOUSE_RELEASE, column, row);

    CHECK(!emulator_shows(&pty->screen, "zoom ×") && !emulator_shows(&pty->screen, "zoom x"));
    pty_mouse(pty, MOUSE_WHEEL_UP, column, row);
    PTY_AWAIT(pty,
              emulator_shows(&pty->screen, "zoom ×") || emulator_shows(&pty->screen, "zoom x"));
}

void quit_and_check_tidy(Pty *pty) {
    pty_send(pty, "q");
    CHECK_EQUAL(pty_await_exit(pty), 0);
    pty_check_tidy(pty);
}
