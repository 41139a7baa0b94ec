#include "terminfo.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

enum { USUAL_WIDTH = 80, USUAL_HEIGHT = 24, FOUND_BUT_HARDCOPY = 1 };

static const char *const capabilities[CONTROL_COUNT] = {
    [CONTROL_MOVE_TO] = "cup",
    [CONTROL_TO_COLUMN] = "hpa",
    [CONTROL_LEFT] = "cub",
    [CONTROL_RIGHT] = "cuf",
    [CONTROL_UP] = "cuu",
    [CONTROL_DOWN] = "cud",
    [CONTROL_LEFT_ONE] = "cub1",
    [CONTROL_RIGHT_ONE] = "cuf1",
    [CONTROL_UP_ONE] = "cuu1",
    [CONTROL_DOWN_ONE] = "cud1",
    [CONTROL_RETURN] = "cr",
    [CONTROL_CLEAR] = "clear",
    [CONTROL_PLAIN] = "sgr0",
    [CONTROL_BOLD] = "bold",
    [CONTROL_REVERSE] = "rev",
    [CONTROL_UNDERLINE] = "smul",
    [CONTROL_COLOR] = "setaf",
    [CONTROL_HIDE_CURSOR] = "civis",
    [CONTROL_SHOW_CURSOR] = "cnorm",
    [CONTROL_OWN_SCREEN] = "smcup",
    [CONTROL_SHELL_SCREEN] = "rmcup",
};

/* Delays such as $<5> are for hardware that the pacer would wait for anyway. */
static Sequence without_delays(const char *text) {
    Sequence out = {0};
    for (; text && *text; text++) {
        const char *delay_end = strncmp(text, "$<", 2) == 0 ? strchr(text, '>') : NULL;
        if (delay_end)
            text = delay_end;
        else if (!sequence_append(&out, text, 1))
            return (Sequence){0};
    }
    return out;
}

static Sequence spell_terminfo(Control control, int first, int second) {
    const char *text = tigetstr(capabilities[control]);
    const bool has_arguments = control <= CONTROL_DOWN || control == CONTROL_COLOR;
    return without_delays(text && has_arguments ? tiparm(text, first, second) : text);
}

/* Entries pad sgr0 with a change of character set that we never need, and spell colours in ways
 * that do not all index the palette. Every ANSI terminal takes the standard forms. */
static Sequence spell_terminfo_ansi(Control control, int first, int second) {
    const bool standard = control == CONTROL_PLAIN || control == CONTROL_COLOR;
    return (standard ? spell_ansi : spell_terminfo)(control, first, second);
}

/* DEC's terminals have no Unicode, and the fonts of system consoles lack the diagonal arrows. */
static bool has_arrows(const char *name) {
    static const char *const lacking[] = {"vt1",  "vt2",  "vt3",   "vt4", "vt5",
                                          "ansi", "cons", "linux", "sun", "wsvt"};
    const char *outer =
        strncmp(name, "screen.", strlen("screen.")) == 0 ? strchr(name, '.') + 1 : name;
    for (int i = 0; i < LENGTH(lacking); i++)
        if (strncmp(outer, lacking[i], strlen(lacking[i])) == 0) return false;
    return true;
}

static Description describe_entry(const char *name) {
    const bool ansi = strncmp(tigetstr("cup"), "\033[", 2) == 0;
    const int colors = tigetstr("setaf") ? tigetnum("colors") : 0;
    const ColorDepth depth = colors >= 256 ? COLORS_256 : colors >= 8 ? COLORS_8 : COLORS_NONE;
    const int width = tigetnum("cols"), height = tigetnum("lines");
    return (Description){
        .dialect = {ansi ? spell_terminfo_ansi : spell_terminfo, depth,
                    tigetflag("am") > 0 && tigetflag("xenl") <= 0},
        .ansi = ansi,
        .mouse = ansi && tigetstr("kmous"),
        .unicode = ansi && has_arrows(name),
        .width = width > 0 ? width : USUAL_WIDTH,
        .height = height > 0 ? height : USUAL_HEIGHT,
    };
}

bool terminfo_load(Description *description, Error *error) {
    const char *name = getenv("TERM");
    int status = 0;
    if (!name) name = "";
    const bool found = *name && setupterm(name, STDOUT_FILENO, &status) == OK;
    if (found && tigetstr("cup") && tigetstr("clear")) {
        *description = describe_entry(name);
        return true;
    }
    terminfo_unload();
    if (found || status == FOUND_BUT_HARDCOPY || strcmp(name, "dumb") == 0)
        return error_input(error,
                           "this terminal (TERM=%.40s) cannot move its cursor; set TERM to one "
                           "that can, such as xterm-256color, or use --csv or --snapshot",
                           name);
    *description = (Description){.dialect = {spell_ansi, COLORS_256, false},
                                 .ansi = true,
                                 .mouse = true,
                                 .unicode = has_arrows(name),
                                 .width = USUAL_WIDTH,
                                 .height = USUAL_HEIGHT};
    return true;
}

void terminfo_unload(void) {
    if (cur_term) del_curterm(cur_term);
}
