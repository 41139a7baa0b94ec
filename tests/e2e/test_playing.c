/* The real program in tmux, played as a new user would. */
#include "support/shell.h"
#include "support/tmux.h"

static bool dog_is_within(Tmux *tmux, int left, int top, int right, int bottom) {
    int column = 0, row = 0;
    return tmux_find(tmux, "@", &column, &row) && column >= left && column <= right && row >= top &&
           row <= bottom;
}

static void click(Tmux *tmux, const char *text) {
    int column = 0, row = 0;
    TMUX_AWAIT(tmux, tmux_find(tmux, text, &column, &row));
    tmux_mouse(tmux, MOUSE_PRESS, column, row);
    tmux_mouse(tmux, MOUSE_RELEASE, column, row);
}

TEST(the_pasture_is_played_by_keys) {
    Tmux *tmux = tmux_start(80, 24, "\"$DROVER\" --seed 1; echo status $?");
    tmux_await_text(tmux, "/1100");
    TMUX_AWAIT(tmux, (tmux_keys(tmux, "Right"), dog_is_within(tmux, 30, 1, 79, 3)));
    TMUX_AWAIT(tmux, (tmux_keys(tmux, "b"), dog_is_within(tmux, 0, 5, 79, 22)));
    tmux_keys(tmux, "Space s");
    tmux_await_text(tmux, "Saved");
    CHECK_CONTAINS(scratch_text("average_framerate_calc.txt"), "\n1100\n");
    tmux_keys(tmux, "r");
    TMUX_AWAIT(tmux, dog_is_within(tmux, 0, 1, 5, 3) && tmux_shows(tmux, "paused"));
    tmux_keys(tmux, "?");
    tmux_await_text(tmux, "Everywhere");
    tmux_keys(tmux, "Escape");
    tmux_await_no_text(tmux, "Everywhere");
    tmux_keys(tmux, "q");
    tmux_await_text(tmux, "status 0");
}

TEST(both_screens_are_played_by_mouse) {
    Tmux *tmux = tmux_start(80, 24, "\"$DROVER\" --count 0; echo status $?");
    tmux_await_text(tmux, "0/0");
    tmux_mouse(tmux, MOUSE_HOVER, 70, 10);
    TMUX_AWAIT(tmux, dog_is_within(tmux, 70, 10, 70, 10));
    tmux_mouse(tmux, MOUSE_PRESS, 70, 10);
    tmux_await_no_text(tmux, "0/0");
    tmux_mouse(tmux, MOUSE_RELEASE, 70, 10);

    click(tmux, "engine");
    tmux_await_text(tmux, "No ignition");
    click(tmux, "Ignite ]");
    tmux_await_no_text(tmux, "No ignition");
    tmux_mouse(tmux, MOUSE_PRESS, 10, 22);
    tmux_mouse(tmux, MOUSE_DRAG, 79, 22);
    tmux_mouse(tmux, MOUSE_RELEASE, 79, 22);
    tmux_await_text(tmux, "1.000");
    tmux_await_text(tmux, "DAMAGE!");
    click(tmux, "quit");
    tmux_await_text(tmux, "status 0");
}

TEST(a_level_is_won_and_the_next_begun) {
    Tmux *tmux = tmux_start(80, 24, "\"$DROVER\" level-1 --seed 1");
    tmux_await_text(tmux, "level-1");
    tmux_bytes(tmux, "a>>>>");
    tmux_await_text(tmux, "All 8 sheep penned");
    tmux_resize(tmux, 120, 40);
    tmux_keys(tmux, "Enter");
    tmux_await_text(tmux, " level-2  ");
}

TEST(the_screensaver_ends_on_any_key) {
    static const char *const keys[] = {"F5", "C-z", "C-l"};
    for (int i = 0; i < LENGTH(keys); i++) {
        Tmux *tmux = tmux_start(80, 24, "\"$DROVER\" --screensaver pasture; echo status $?");
        tmux_await_text(tmux, "@");
        tmux_keys(tmux, keys[i]);
        tmux_await_text(tmux, "status 0");
    }
}
