/* These check what is sent, not how soon: the lag itself is for the benchmark. */
#include <poll.h>

#include "support/ssh.h"
#include "terminal.h"

/* A scene that would fill any slow link. */
#define BUSY "\"$DROVER\" --seed 1 flock"

/* Seconds of sending that may wait on a paced link. An unpaced one passes this at once. */
#define MOST_BACKLOG 1.0

static double backlog(const Pty *pty) {
    return pty->down.free_at - clock_seconds();
}

static bool sleeps_throughout(Pty *pty, double seconds) {
    const long bytes = pty->received;
    const double used = pty_processor_seconds(pty);
    pty_pump_for(pty, seconds);
    return pty->received == bytes && pty_processor_seconds(pty) == used;
}

TEST(a_pause_uses_no_bytes_and_no_processor) {
    Pty *pty = start_pasture("", "");
    pause_and_settle(pty);
    PTY_AWAIT(pty, sleeps_throughout(pty, 1.2));
    pty_send(pty, " ");
    PTY_AWAIT(pty, !emulator_shows(&pty->screen, "paused"));
}

TEST(a_level_sleeps_until_the_first_move) {
    Pty *pty = pty_start(80, 24, "exec \"$DROVER\" --seed 1 level-1");
    pty_await_text(pty, "move to start");
    PTY_AWAIT(pty, sleeps_throughout(pty, 0.5));
    CHECK(!emulator_shows(&pty->screen, " 0 fps"));
    pty_send(pty, "l");
    PTY_AWAIT(pty, !emulator_shows(&pty->screen, "move to start") && seconds_shown(pty) >= 1);
}

TEST(a_slider_is_still_held_after_a_sleep) {
    Pty *pty = start_pasture("", "");
    pause_and_settle(pty);
    pty_send(pty, "t");
    int column, row;
    PTY_AWAIT(pty, emulator_find(&pty->screen, u'●', &column, &row));
    pty_mouse(pty, MOUSE_PRESS, column, row);
    PTY_AWAIT(pty, sleeps_throughout(pty, 0.3));
    pty_mouse(pty, MOUSE_DRAG, column + 3, row);
    PTY_AWAIT(pty, pty->screen.cells[row][column + 3].glyph == u'●');
}

TEST(a_terminal_that_never_answers_gets_a_moving_picture) {
    Pty *pty = pty_start(80, 24, "exec " FEW_SHEEP);
    pty->mute = true;
    PTY_AWAIT(pty, seconds_shown(pty) >= 2);
    hover_and_await_dog(pty, 40, 3);
    quit_and_check_tidy(pty);
    CHECK_EQUAL(pty->screen.queries, 1);
}

static void check_no_backlog(Pty *pty) {
    pty_await_text(pty, "slow link");
    for (int i = 0; i < 3; i++) {
        hover_and_await_dog(pty, 90 + 5 * i, 5);
        CHECK_BETWEEN(backlog(pty), -PATIENCE_SECONDS, MOST_BACKLOG);
    }
}

static Pty *start_on_slow_link(const char *line) {
    Pty *pty = pty_start(200, 50, "%s", line);
    pty_set_link(pty, 64, 0.05);
    return pty;
}

TEST(a_slow_link_is_named_and_builds_no_backlog) {
    Pty *pty = start_on_slow_link("exec \"$DROVER\" --seed 1");
    check_no_backlog(pty);
    quit_and_check_tidy(pty);
}

/* The pacer's own tests have a much longer stall, on a simulated clock. */
SLOW_TEST(a_stall_leaves_no_backlog) {
    enum { STALL_SECONDS = 3 };
    Pty *pty = start_on_slow_link("exec \"$DROVER\" --seed 1");
    pty_await_text(pty, "slow link");
    const double end = pty->down.free_at = clock_seconds() + STALL_SECONDS;
    PTY_AWAIT(pty, clock_seconds() >= end);
    CHECK_BETWEEN(pty->down.free_at - end, 0, MOST_BACKLOG);
    PTY_AWAIT(pty, seconds_shown(pty) > STALL_SECONDS);
    check_no_backlog(pty);
}

/* Nothing is read, and a terminal that never answers gives no sign of that but a full buffer. */
SLOW_TEST(keys_are_heard_while_output_is_blocked) {
    Pty *pty = pty_start(200, 50, "exec " BUSY);
    pty->mute = true;
    pty_await_text(pty, "flock");
    pty_send(pty, "pp"); /* after a plot, the status line has the time */
    PTY_AWAIT(pty, seconds_shown(pty) >= 1);
    pty->deaf = true;
    PTY_AWAIT(pty, poll(&(struct pollfd){pty->slave, POLLOUT, 0}, 1, 0) == 0);
    pty_pump_for(pty, 0.2); /* so that some frames find no room */
    pty_send(pty, "q");
    CHECK_EQUAL(pty_await_exit(pty), 0);
    pty->deaf = false;
    PTY_AWAIT(pty, emulator_is_tidy(&pty->screen));
}

/* Bytes a second from the start, less what the first frames may borrow. */
static double rate_over(int seconds, const char *variables, const char *options) {
    const double started = clock_seconds();
    Pty *pty = pty_start(200, 50, "%s exec " BUSY " %s", variables, options);
    PTY_AWAIT(pty, seconds_shown(pty) >= seconds);
    const double rate = (double)(pty->received - 1500) / (clock_seconds() - started);
    quit_and_check_tidy(pty);
    return rate;
}

TEST(bandwidth_caps_the_bytes) {
    CHECK_BETWEEN(rate_over(1, "", "--bandwidth 64kbit"), 0, 8000);
}

SLOW_TEST(a_remote_login_behind_a_multiplexer_has_a_budget) {
    CHECK_BETWEEN(rate_over(2, "SSH_TTY=/dev/pts/0 TMUX=yes", ""), 0, 20000);
    CHECK_BETWEEN(rate_over(2, "SSH_CONNECTION=yes STY=yes", ""), 0, 20000);
}

/* At the end of a frame, the terminal must not be left holding back what it draws. */
TEST(a_large_frame_is_synchronized) {
    Pty *pty = pty_start(200, 50, "exec " BUSY);
    pty_set_link(pty, 256, 0);
    PTY_AWAIT(pty, pty->screen.modes[MODE_SYNCHRONIZED]);
    pause_and_settle(pty);
    CHECK(!pty->screen.modes[MODE_SYNCHRONIZED]);
}

TEST(fps_caps_the_frames_but_not_the_game) {
    const double started = clock_seconds();
    Pty *pty = start_pasture("", "--fps 4");
    PTY_AWAIT(pty, seconds_shown(pty) >= 1);
    CHECK_BETWEEN(pty->screen.queries, 2, 2 + 4 * (clock_seconds() - started));
}

SLOW_TEST(it_keeps_up_and_cleans_up_through_openssh) {
    ssh_set_link(1e6, 0);
    Pty *pty = ssh_start(200, 50, "exec \"$DROVER\" --seed 1", NULL);
    pty_set_link(pty, 64, 0.05);
    check_no_backlog(pty);
    check_mouse(pty, 100);
    pty_resize(pty, 20, 4);
    pty_await_text(pty, "small");
    quit_and_check_tidy(pty);
}
