/* What somebody sees whose system lacks something. Each test has a PATH of its own. */
#include "support/session.h"

#define OLD_CURSES "CPPFLAGS=-I$here/old"

/* `fakes` are commands that do nothing. The result ends with the exit status of the line. */
static const char *run_with(const char *fakes, const char *line) {
    return session_shell(
        "here=%s; rm -rf $here/bin; mkdir -p $here/bin $here/old; "
        "printf '#define NCURSES_VERSION_%%s\\n' 'MAJOR 6' 'MINOR 0' >$here/old/curses.h; "
        "for name in sh make cc uname dirname grep mktemp rm cat; do "
        "ln -s \"$(command -p -v $name || command -v $name)\" $here/bin; done; "
        "for name in id %s; do echo '#!/bin/sh' >$here/bin/$name; chmod +x $here/bin/$name; done; "
        "env -i PATH=$here/bin JOBS=1 %s 2>&1; echo status $?",
        check_scratch(), fakes, line);
}

TEST(setup_asks_for_nothing_when_the_compiler_can_build) {
    CHECK_TEXT(run_with("apt-get", ".ci/setup"), "status 0\n");
}

TEST(without_sudo_setup_prints_the_one_command_to_run) {
    static const char *const cases[][2] = {
        {"apt-get", "as root: apt-get install gcc libc6-dev make libncurses-dev tmux\nstatus 1"},
        {"dnf", "as root: dnf install gcc make ncurses-devel tmux\nstatus 1"},
        {"apk", "as root: apk add build-base ncurses-dev"},
        {"pacman", "as root: pacman -S --needed gcc make ncurses tmux"},
        {"brew", "run: brew install ncurses tmux"},
        {"", "install: a C compiler, GNU make"},
    };
    for (int i = 0; i < LENGTH(cases); i++)
        CHECK_CONTAINS(run_with(cases[i][0], OLD_CURSES " .ci/setup tmux"), cases[i][1]);
}

TEST(an_old_ncurses_gets_one_clear_error) {
    const char *said = run_with("", OLD_CURSES " make BUILD=$here/build");
    CHECK_CONTAINS(said, "needs a C compiler and the headers of ncurses 6.1 or later");
    CHECK_CONTAINS(said, "status 2");
    CHECK_LACKS(said, "CC ");
}
