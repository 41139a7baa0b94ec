#include "drover/term/terminfo.h"

#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "drover/base/text.h"
#include "key_reports.h"
#include "synchronized.h"

/* mousemask() never turns on hover. These ask for clicks, drags and hover, and then for two
 * encodings that pass column 223, the better one last. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1015h\033[?1006h"
#define MOUSE_OFF "\033[?1003l\033[?1002l\033[?1000l\033[?1006l\033[?1015l"

enum { USUAL_WIDTH = 80, USUAL_HEIGHT = 24, FOUND_BUT_HARDCOPY = 1 };

/* Unicode leaves the width of arrows and box lines open. Terminals set up for Chinese, Japanese or
 * Korean often make them two cells wide, whatever wcwidth says. */
bool locale_has_arrows(void) {
    static const char *const east_asian[] = {"ja", "ko", "zh", "cmn", "hak", "lzh", "nan", "yue"};
    const char *name = setlocale(LC_CTYPE, "");
    bool fit = name && strcmp(nl_langinfo(CODESET), "UTF-8") == 0 && glyph_width(u'↗') == 1;
    for (int i = 0; fit && i < LENGTH(east_asian); i++) {
        const size_t length = strlen(east_asian[i]);
        fit = strcspn(name, "_.@") != length || strncmp(name, east_asian[i], length) != 0;
    }
    text_use_utf8();
    return fit;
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

/* Delays such as $<5> are for hardware that the pacer would wait for anyway. */
void terminfo_append(ModeChange *change, const char *text) {
    size_t used = strlen(change->text);
    for (; text && *text && used + 1 < sizeof change->text; text++) {
        const char *delay_end = strncmp(text, "$<", 2) == 0 ? strchr(text, '>') : NULL;
        if (delay_end)
            text = delay_end;
        else
            change->text[used++] = *text;
    }
}

static void add_mode(TerminalKind *kind, const char *on, const char *off) {
    terminfo_append(&kind->enter, on);
    terminfo_append(&kind->leave, off);
}

static void describe_entry(TerminalKind *kind, const char *name, bool mouse) {
    const int colors = tigetstr("setaf") ? tigetnum("colors") : 0;
    Display *display = &kind->display;
    kind->ansi = strncmp(tigetstr("cup"), "\033[", 2) == 0;
    kind->entry = colors > 256 && kind->ansi ? NULL : name; /* those have no palette */
    display->depth = colors >= 256 ? COLORS_256 : colors >= 8 ? COLORS_8 : COLORS_NONE;
    kind->may_define = colors == 256 && tigetflag("ccc") > 0;
    if (tigetnum("cols") > 0) display->width = tigetnum("cols");
    if (tigetnum("lines") > 0) display->height = tigetnum("lines");

    if (mouse && kind->ansi && tigetstr("kmous")) add_mode(kind, MOUSE_ON, MOUSE_OFF);
    if (kind->ansi)
        terminfo_append(&kind->leave, "\033[r"); /* curses may have been scrolling a region */
    terminfo_append(&kind->leave, tigetstr("sgr0"));
    terminfo_append(&kind->leave, tigetstr("clear")); /* for terminals with one screen */
    add_mode(kind, tigetstr("smcup"), tigetstr("rmcup"));
    add_mode(kind, tigetstr("civis"), tigetstr("cnorm"));
}

static int size_from(const char *variable, int usual) {
    const char *text = getenv(variable);
    char *end = NULL;
    const long size = text ? strtol(text, &end, 10) : 0;
    return size > 0 && size <= SHRT_MAX && !*end ? (int)size : usual;
}

static void describe_unknown(TerminalKind *kind, bool mouse) {
    kind->display.width = size_from("COLUMNS", USUAL_WIDTH);
    kind->display.height = size_from("LINES", USUAL_HEIGHT);
    if (mouse) add_mode(kind, MOUSE_ON, MOUSE_OFF);
    add_mode(kind, "\033[?1049h\033[?25l", "\033[r\033[m\033[H\033[2J\033[?1049l\033[?25h");
}

static void choose_colors(TerminalKind *kind, ColorChoice choice) {
    const char *no_color = getenv("NO_COLOR");
    if (choice == COLOR_NEVER || (choice == COLOR_AUTO && no_color && *no_color))
        kind->display.depth = COLORS_NONE;
    const ColorDepth least = choice == COLOR_256      ? COLORS_256
                             : choice == COLOR_ALWAYS ? COLORS_8
                                                      : COLORS_NONE;
    if (kind->display.depth < least && kind->ansi) {
        kind->display.depth = least;
        kind->entry = NULL;
    }
}

bool terminfo_describe(TerminalKind *kind, ColorChoice color, bool mouse, Error *error) {
    const char *name = getenv("TERM");
    int status = 0;
    if (!name) name = "";
    const bool found = *name && setupterm(name, STDOUT_FILENO, &status) == OK;
    const bool usable = found && tigetstr("cup") && tigetstr("clear");
    *kind = (TerminalKind){.display = {USUAL_WIDTH, USUAL_HEIGHT, COLORS_256, true}, .ansi = true};
    if (usable)
        describe_entry(kind, name, mouse);
    else
        describe_unknown(kind, mouse);
    if (cur_term) del_curterm(cur_term);
    if (!usable && (found || status == FOUND_BUT_HARDCOPY || strcmp(name, "dumb") == 0))
        return error_input(error,
                           "this terminal (TERM=%.40s) cannot move its cursor; set TERM to one "
                           "that can, such as xterm-256color, or use --csv or --snapshot",
                           name);
    if (kind->ansi) add_mode(kind, NULL, SYNCHRONIZED_OFF); /* a frame may have been cut off */
    if (kind->ansi) add_mode(kind, "\033[?2004h", "\033[?2004l"); /* marks round a paste */
    if (kind->ansi) add_mode(kind, KEY_REPORTS_QUERY, NULL);
    kind->display.unicode = kind->ansi && has_arrows(name) && locale_has_arrows();
    choose_colors(kind, color);
    return true;
}
