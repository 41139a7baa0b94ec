/* The real link behind a multiplexer, through an OpenSSH server of the tests' own. */
#include "support/ssh.h"
#include "terminal.h"

#define FLOCK "\"$DROVER\" --seed 1 flock"
#define NOTICE "Link speed unknown"

enum { CAUTIOUS_RATE = 20000, FAST_KBIT = 50000, SLOW_KBIT = 64 };

static double rate_over(Pty *pty, double seconds) {
    const long before = pty->received;
    pty_pump_for(pty, seconds);
    return (double)(pty->received - before) / seconds;
}

/* The backlog is measured in bytes: those that arrive between a key and its answer. */
static void check_slow_link_is_followed(Pty *pty) {
    PTY_AWAIT(pty, pty_detail_shown(pty) <= 2);
    pty_pump_for(pty, 3);
    const long before = pty->received;
    pty_send(pty, " ");
    pty_await_text(pty, "paused");
    CHECK_BETWEEN(pty->received - before, 0, 2 * SLOW_KBIT * 125);
    pty_send(pty, " ");
}

static void check_fast_link_is_followed(Pty *pty) {
    pty_await_text(pty, "flock");
    pty_send(pty, "pp"); /* after a plot, the status line has the frame rate */
    PTY_AWAIT(pty, rate_over(pty, 0.5) > 3 * CAUTIOUS_RATE && emulator_shows(&pty->screen, "fps") &&
                       pty_detail_shown(pty) == FULL_DETAIL);
    CHECK_LACKS(emulator_text(&pty->screen), NOTICE);
}

static void check_behind(const char *line) {
    ssh_set_link(SLOW_KBIT, 0.02);
    Pty *pty = ssh_start(200, 50, line, NULL);
    check_slow_link_is_followed(pty);
    ssh_set_link(FAST_KBIT, 0.02);
    check_fast_link_is_followed(pty);
    pty_send(pty, "q");
    CHECK_EQUAL(pty_await_exit(pty), 0);
}

SLOW_TEST(the_link_behind_tmux_is_followed) {
    check_behind(IN_TMUX "'" FLOCK "'");
}

SLOW_TEST(the_link_behind_screen_is_followed) {
    check_behind(IN_SCREEN "'" FLOCK "'");
}

/* It has no variable of the connection, as after sudo -i, and is running before there is one.
 * The limit bounds what is sent before the new client is noticed. */
SLOW_TEST(the_link_to_a_session_begun_locally_is_followed) {
    ssh_set_link(SLOW_KBIT, 0.02);
    Pty *local = pty_start(200, 20, "exec " IN_TMUX "'env -u TMUX " FLOCK " --bandwidth 1Mbit'");
    pty_await_text(local, "quit");
    Pty *remote = ssh_start(200, 20, TMUX_HERE "attach -d", NULL);
    PTY_AWAIT(remote, (pty_pump(local), local->exited));
    pty_hang_up(local);
    check_slow_link_is_followed(remote);
    pty_send(remote, "q");
    CHECK_EQUAL(pty_await_exit(remote), 0);
}

static void check_cautious(Pty *pty) {
    pty_await_text(pty, NOTICE);
    pty_await_text(pty, "slow link");
    pty_await_text(pty, "(160 kbit/s)");
    CHECK_BETWEEN(rate_over(pty, 2), 0, 1.25 * CAUTIOUS_RATE);
}

TEST(a_link_that_cannot_be_seen_gets_a_budget_that_keys_change) {
    Pty *pty = pty_start(200, 50, "SSH_CONNECTION='127.0.0.1 1 127.0.0.1 2' ZELLIJ=0 exec " FLOCK);
    check_cautious(pty);
    pty_send(pty, "(");
    pty_await_text(pty, "output limit: 96 kbit/s");
    pty_send(pty, "))");
    pty_await_text(pty, "output limit: 256 kbit/s");
    pty_send(pty, ")))))))))))");
    pty_await_text(pty, "output limit: none");
    check_fast_link_is_followed(pty);
}

/* mosh is known only by the name of the process that holds the terminal. */
SLOW_TEST(mosh_gets_the_cautious_budget) {
    session_shell("cp \"$(command -v script)\" %s/mosh-server", check_scratch());
    check_cautious(
        pty_start(200, 50, "exec %s/mosh-server -qc '" FLOCK "' /dev/null", check_scratch()));
}

TEST(a_limit_can_be_set_on_a_link_that_has_none) {
    Pty *pty = start_pasture("", "");
    pty_send(pty, "((((((((((((((");
    pty_await_text(pty, "output limit: 16 kbit/s");
}
