/* A terminal that speaks the kitty keyboard protocol. */
#include <signal.h>

#include "terminal.h"

static void await_key_reports(Pty *pty) {
    PTY_AWAIT(pty, pty->screen.key_modes[1] == 1 && pty->screen.modes[MODE_FOCUS]);
}

static Pty *start_with_key_reports(void) {
    Pty *pty = pty_start(80, 24, "exec env ASAN_OPTIONS=handle_abort=0 " FEW_SHEEP);
    pty->screen.has_key_reports = true;
    await_pasture(pty);
    await_key_reports(pty);
    return pty;
}

static int dog_column(const Pty *pty) {
    int column, row;
    return emulator_find(&pty->screen, '@', &column, &row) ? column : -1;
}

TEST(a_terminal_that_does_not_offer_key_reports_is_not_asked_for_them) {
    Pty *pty = start_pasture("", "");
    pause_and_settle(pty);
    CHECK_EQUAL(pty->screen.key_modes[1], 0);
}

TEST(a_reported_key_runs_without_repeats_until_focus_is_lost) {
    Pty *pty = start_with_key_reports();
    pty_send(pty, "\033[C");
    PTY_AWAIT(pty, dog_column(pty) > 12);
    pty_send(pty, "\033[O");
    const int second = seconds_shown(pty);
    PTY_AWAIT(pty, seconds_shown(pty) > second + 2); /* time enough to reach the far fence */
    CHECK_BETWEEN(dog_column(pty), 13, 70);
}

TEST(key_reports_are_turned_off_on_every_way_out) {
    static const struct {
        const char *keys;
        int signal, status;
    } ways[] = {{"\033[113;;113u\033[113;1:3u", 0, 0},
                {"\033[99;5u", 0, -SIGINT},
                {"\033[92;5u", 0, -SIGQUIT},
                {NULL, SIGTERM, -SIGTERM},
                {NULL, SIGHUP, -SIGHUP},
                {NULL, SIGABRT, -SIGABRT}};
    for (int i = 0; i < LENGTH(ways); i++) {
        Pty *pty = start_with_key_reports();
        if (ways[i].keys)
            pty_send(pty, "%s", ways[i].keys);
        else
            kill(pty->pid, ways[i].signal);
        CHECK_EQUAL(pty_await_exit(pty), ways[i].status);
        pty_check_tidy(pty);
    }
}

/* With no shell to stop for, Ctrl-Z gives the terminal back and takes it again at once. */
TEST(key_reports_are_turned_on_just_once_after_a_stop) {
    Pty *pty = start_with_key_reports();
    for (int by_key = 0; by_key < 2; by_key++) {
        const int clears = pty->screen.clears;
        if (by_key)
            pty_send(pty, "\033[122;5u\033[122;5:3u");
        else
            kill(pty->pid, SIGCONT);
        PTY_AWAIT(pty, pty->screen.clears > clears);
        await_pasture(pty);
        await_key_reports(pty);
    }
    quit_and_check_tidy(pty);
}
