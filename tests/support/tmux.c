#include "tmux.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/text.h"

enum { MOST_SERVERS = 8, RETRY_MILLISECONDS = 10 };

static void write_file(const char *stem, const char *suffix, const char *text) {
    char path[LINE_SIZE];
    snprintf(path, sizeof path, "%s%s", stem, suffix);
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

Tmux *tmux_start(int width, int height, const char *format, ...) {
    static Tmux servers[MOST_SERVERS];
    static int started;
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    CHECK(started < MOST_SERVERS);
    Tmux *tmux = &servers[started++];
    snprintf(tmux->socket, sizeof tmux->socket, "%s/.tmux%d", check_scratch(), started);
    write_file(tmux->socket, ".sh", line);
    write_file(tmux->socket, ".conf", "set -g status off\nset -s escape-time 0\n");

    session_clean_environment();
    session_serve("tmux -u -D -S %s -f %s.conf", tmux->socket, tmux->socket);
    for (const double began = clock_seconds(); access(tmux->socket, F_OK) != 0;) {
        CHECK_THAT(clock_seconds() < began + PATIENCE_SECONDS, "tmux did not start");
        poll(NULL, 0, 1);
    }
    tmux_run(tmux, "new-session -d -x %d -y %d -c %s 'trap : INT; sh %s.sh; exec cat'", width,
             height, check_scratch(), tmux->socket);
    return tmux;
}

const char *tmux_run(Tmux *tmux, const char *format, ...) {
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    return session_shell("set -f; exec tmux -u -S %s %s", tmux->socket, line);
}

void tmux_keys(Tmux *tmux, const char *keys) {
    tmux_run(tmux, "send-keys -- %s", keys);
}

void tmux_bytes(Tmux *tmux, const char *bytes) {
    char hex[LINE_SIZE / 2] = "", *end = hex;
    CHECK(3 * strlen(bytes) < sizeof hex);
    for (; *bytes; bytes++) end += sprintf(end, " %02x", (unsigned char)*bytes);
    tmux_run(tmux, "send-keys -H%s", hex);
}

void tmux_mouse(Tmux *tmux, MouseAction action, int column, int row) {
    tmux_bytes(tmux, mouse_report(action, column, row).text);
}

void tmux_resize(Tmux *tmux, int width, int height) {
    tmux_run(tmux, "resize-window -x %d -y %d", width, height);
}

const char *tmux_capture(Tmux *tmux) {
    snprintf(tmux->screen, sizeof tmux->screen, "%s", tmux_run(tmux, "capture-pane -p"));
    return tmux->screen;
}

bool tmux_shows(Tmux *tmux, const char *text) {
    return strstr(tmux_capture(tmux), text) != NULL;
}

bool tmux_find(Tmux *tmux, const char *text, int *column, int *row) {
    const char *at = tmux_capture(tmux), *found = strstr(at, text);
    *column = *row = 0;
    while (found && at < found) {
        const bool new_line = utf8_next(&at) == '\n';
        *column = new_line ? 0 : *column + 1;
        *row += new_line;
    }
    return found != NULL;
}

void tmux_keep_waiting(Tmux *tmux, double began, const char *file, int line, const char *what) {
    if (clock_seconds() > began + PATIENCE_SECONDS)
        check_fail(file, line, "gave up waiting for %s\n%s", what, tmux_capture(tmux));
    poll(NULL, 0, RETRY_MILLISECONDS);
}

void tmux_await_text(Tmux *tmux, const char *text) {
    for (const double began = clock_seconds(); !tmux_shows(tmux, text);)
        tmux_keep_waiting(tmux, began, __FILE__, __LINE__, text);
}

void tmux_await_no_text(Tmux *tmux, const char *text) {
    for (const double began = clock_seconds(); tmux_shows(tmux, text);)
        tmux_keep_waiting(tmux, began, __FILE__, __LINE__, "some text to go");
}
