/* The real program keeps a drawing however it ends, and says where. */
#include <signal.h>

#include "support/check.h"
#include "support/pty.h"
#include "support/shell.h"

#define COPY "drover/unsaved/level-1-1.scene"

static Pty *draw_post(const char *scene, const char *keys, const char *copy) {
    Pty *pty = pty_start(160, 24, "cd %s && exec \"$DROVER\" %s", check_scratch(), scene);
    pty_await_text(pty, "penned");
    pty_send(pty, "e2%s\r", keys);
    PTY_AWAIT(pty, scratch_text(copy) && count_of(scratch_text(copy), "\npost = ") > 0);
    return pty;
}

TEST(a_drawing_outlasts_quitting_and_any_signal) {
    static const int signals[] = {0, SIGINT, SIGTERM, SIGHUP, SIGKILL};
    for (int i = 0; i < LENGTH(signals); i++) {
        Pty *pty = draw_post("level-1", "", COPY);
        if (signals[i] == 0) pty_send(pty, "q");
        kill(pty->pid, signals[i]);
        CHECK_EQUAL(pty_await_exit(pty), -signals[i]);
        CHECK_EQUAL(count_of(emulator_text(&pty->screen), COPY), signals[i] != SIGKILL);
        shell_output("drover " COPY " --params && rm " COPY);
    }
}

TEST(two_runs_keep_a_copy_each_even_of_one_copy) {
    draw_post("level-1", "", COPY);
    draw_post("level-1", "HH", "drover/unsaved/level-1-2.scene");
    draw_post(COPY, "KK", "drover/unsaved/level-1-1-1.scene");
    CHECK_EQUAL(count_of(scratch_text(COPY), "\npost = "), 1);
}

TEST(options_that_cancel_each_other_or_mislead_are_warned_of) {
    Ran ran = shell("drover -s 1 -n 1 --steps 0 --csv agents --csv dog");
    CHECK_EQUAL(ran.status, 0);
    CHECK_EQUAL(count_of(ran.err, "--csv is given more than once"), 1);
    ran = shell("drover vicsek -s 1 -n 1 --steps 0 --sweep noise=0:0.5:5");
    CHECK_EQUAL(count_of(ran.out, "\n"), 3);
    CHECK_CONTAINS(ran.err, "the step is longer than the range");
}
