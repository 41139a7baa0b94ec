#include "session.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

MouseReport mouse_report(MouseAction action, int column, int row) {
    static const int codes[] = {
        [MOUSE_HOVER] = 35, [MOUSE_DRAG] = 32, [MOUSE_WHEEL_UP] = 64, [MOUSE_WHEEL_DOWN] = 65};
    MouseReport report;
    snprintf(report.text, sizeof report.text, "\033[<%d;%d;%d%c", codes[action], column + 1,
             row + 1, action == MOUSE_RELEASE ? 'm' : 'M');
    return report;
}

void session_clean_environment(void) {
    static const char *const unwanted[] = {"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "TMUX",
                                           "TMUX_PANE",      "STY",        "ZELLIJ",  "NO_COLOR",
                                           "LINES",          "COLUMNS",    "ENV",     "COLORTERM"};
    for (int i = 0; i < LENGTH(unwanted); i++) unsetenv(unwanted[i]);
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("SHELL", "/bin/sh", 1);
}

const char *session_shell(const char *format, ...) {
    static char output[1 << 20];
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    FILE *pipe = popen(line, "r");
    CHECK(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    CHECK_THAT(pclose(pipe) == 0, "this failed: %s\n%s", line, output);
    return output;
}

/* The kernel closes our end of the pipe even if we are killed, and the shell then ends the job. */
void session_serve(const char *format, ...) {
    char line[LINE_SIZE];
    int ends[2];
    FORMAT_LINE(line, format);
    CHECK(pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0);
    const pid_t pid = fork();
    CHECK(pid >= 0);
    if (pid == 0) {
        setsid();
        dup2(ends[0], STDIN_FILENO);
        execlp("sh", "sh", "-c", "exec >/dev/null; eval \"exec $0\" & read -r _; kill $! 2>&-",
               line, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[0]);
}

double session_processor_seconds(pid_t pid) {
#ifdef __APPLE__ /* which has no clock for another process */
    char *seconds = NULL;
    const double minutes = strtod(session_shell("ps -o time= -p %d", (int)pid), &seconds);
    return 60 * minutes + strtod(seconds + 1, NULL);
#else
    clockid_t clock;
    struct timespec used;
    CHECK(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#endif
}
